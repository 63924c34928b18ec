//! 1,000 guards patrol and rest by the clock. A noise or a blow interrupts them, up to two deep, and they go on from
//! where they were. Counted per guard update, with the event that comes before one in 32.

mod by_hand;
mod with_statekit;

use std::hint::black_box;

use common::Tally;

use crate::harness::{Outcome, Workload, Xorshift, checksum, measure};

pub const WORKLOAD: Workload = Workload {
    name: "Stack",
    checksum: 0x854c_d8ef_d69a_5992,
    implementations: &[("by hand", run::<by_hand::Guard>), ("statekit", run::<with_statekit::Guard>)],
};

const PATROLLING: u32 = 0;
const RESTING: u32 = 1;
const SEARCHING: u32 = 2;
const STUNNED: u32 = 3;

/// A sum of these is exact, so every implementation ends a wait in the same tick.
const TICK: f32 = 1.0 / 16.0;
const PATROL_TIME: f32 = 4.0;
const REST_TIME: f32 = 1.5;
const SEARCH_TIME: f32 = 2.0;
const STUN_TIME: f32 = 0.75;

const FULL_HEALTH: u32 = 100;
const GUARDS: usize = 1000;
const TICKS: usize = 2000;

#[derive(Clone, Copy)]
enum Event {
    Noise { place: i16 },
    Blow { damage: u8 },
}

/// All of a guard but its state.
pub struct Body {
    place: i32,
    heading: i32,
    health: u32,
    is_walking: bool,
    tally: Tally,
}

impl Body {
    #[inline]
    fn set_off(&mut self) {
        self.is_walking = true;
    }

    #[inline]
    fn halt(&mut self) {
        self.is_walking = false;
    }

    #[inline]
    fn patrol(&mut self) {
        self.place += self.heading;
        if !(0..1024).contains(&self.place) {
            self.heading = if self.place < 0 { 2 } else { -2 };
        }
    }

    #[inline]
    fn rest(&mut self) {
        self.health = (self.health + 1).min(FULL_HEALTH);
    }

    #[inline]
    fn approach(&mut self, place: i32) {
        self.place += (place - self.place).clamp(-3, 3);
    }

    /// Tells whether the blow was fatal, in which case a fresh guard takes the post.
    #[inline]
    fn wound(&mut self, damage: u32) -> bool {
        let is_fatal = damage >= self.health;
        self.health = if is_fatal { FULL_HEALTH } else { self.health - damage };
        is_fatal
    }

    fn values(&self) -> impl Iterator<Item = u32> {
        let own = [self.place as u32, self.heading as u32, self.health, self.is_walking.into()];
        own.into_iter().chain(self.tally.values())
    }
}

trait Guarding {
    fn spawn(body: Body) -> Self;
    fn noise(&mut self, place: i32);
    fn blow(&mut self, damage: u32);
    fn tick(&mut self, dt: f32);
    fn body(&self) -> &Body;
}

#[inline(never)]
fn play(guards: &mut [impl Guarding], events: &[Option<Event>], dt: f32) {
    for (guard, event) in guards.iter_mut().zip(events) {
        match *event {
            Some(Event::Noise { place }) => guard.noise(place.into()),
            Some(Event::Blow { damage }) => guard.blow(damage.into()),
            None => {}
        }
        guard.tick(dt);
    }
}

fn run<G: Guarding>() -> Outcome {
    let mut rng = Xorshift(1);
    let mut body = || Body {
        place: rng.coordinate(),
        heading: 2,
        health: FULL_HEALTH,
        is_walking: false,
        tally: Tally::default(),
    };
    let mut guards: Vec<G> = (0..GUARDS).map(|_| G::spawn(body())).collect();
    let event = |_| match rng.draw() >> 26 {
        0 => Some(Event::Noise { place: rng.coordinate() as i16 }),
        1 => Some(Event::Blow { damage: (rng.draw() >> 27) as u8 }),
        _ => None,
    };
    let events: Vec<Option<Event>> = (0..GUARDS * TICKS).map(event).collect();
    let elapsed = measure(|| events.chunks(GUARDS).for_each(|events| play(&mut guards, events, black_box(TICK))));
    Outcome {
        checksum: checksum(guards.iter().map(G::body).flat_map(Body::values)),
        operations: events.len(),
        elapsed,
        object_size: size_of::<G>(),
    }
}
