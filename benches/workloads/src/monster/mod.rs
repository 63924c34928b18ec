//! 1,000 ogres patrol, hunt, strike and listen for more prey, while they heal on a timer and their temper rises and cools. A
//! heavy blow stuns one. Counted per ogre and tick, with the event that comes before one in 32.

mod body;
mod by_hand;
mod with_statekit;

use std::ops::Range;

use crate::harness::{Outcome, Workload, Xorshift, checksum, measure, triangle};
use body::{Body, World};

pub const WORKLOAD: Workload = Workload {
    name: "Monster",
    checksum: 0xff2e_2591_9d0d_dc3d,
    implementations: &[("by hand", run::<by_hand::Ogre>), ("statekit", run::<with_statekit::Ogre>)],
};

const PATROLLING: u32 = 0;
const HUNTING: u32 = 1;
const STUNNED: u32 = 2;
const ENRAGED: u32 = 3;

/// In seconds.
const TICK: f32 = 1.0 / 60.0;
const LONGEST_WALK: f32 = 2.0;
const LOOK_AROUND: f32 = 1.2;
const WIND_UP: f32 = 0.3;
const RECOVERY: f32 = 0.7;
const PATIENCE: f32 = 0.9;
const STUN: f32 = 0.5;
const HEALING: f32 = 1.0;

const BLOWS: u8 = 2;
const HEAVY: u32 = 12;
const OGRES: usize = 1000;

#[derive(Clone, Copy)]
enum Event {
    Noise,
    Blow { damage: u8 },
}

trait Haunting {
    fn spawn(body: Body, world: &mut World) -> Self;
    fn noise(&mut self, world: &mut World);
    fn blow(&mut self, damage: u32, world: &mut World);
    fn tick(&mut self, dt: f32, world: &mut World);
    fn body(&self) -> &Body;
}

#[inline(never)]
fn play(ogres: &mut [impl Haunting], events: &[Option<Event>], ticks: Range<usize>) {
    for tick in ticks {
        // A game's frame time is no constant.
        let dt = std::hint::black_box(TICK);
        let world = &mut World { tick: tick as u32, player: triangle(3 * tick as u32) as f32 / 10.0 };
        for (ogre, event) in ogres.iter_mut().zip(&events[tick * OGRES..]) {
            match *event {
                Some(Event::Noise) => ogre.noise(world),
                Some(Event::Blow { damage }) => ogre.blow(damage.into(), world),
                None => {}
            }
            ogre.tick(dt, world);
        }
    }
}

fn run<O: Haunting>() -> Outcome {
    let (mut rng, world) = (Xorshift(1), &mut World { tick: 0, player: 0.0 });
    let mut ogres: Vec<O> = (0..OGRES).map(|_| O::spawn(Body::new(rng.draw()), world)).collect();
    let event = |_| match rng.draw() >> 25 {
        0 => Some(Event::Blow { damage: (rng.draw() >> 28) as u8 }),
        1..=3 => Some(Event::Noise),
        _ => None,
    };
    let events: Vec<_> = (0..OGRES * 1200).map(event).collect();
    play(&mut ogres, &events, 0..200);
    let elapsed = measure(|| play(&mut ogres, &events, 200..1200));
    Outcome {
        checksum: checksum(ogres.iter().map(O::body).flat_map(Body::values)),
        operations: 1000 * OGRES,
        elapsed,
        object_size: size_of::<O>(),
    }
}
