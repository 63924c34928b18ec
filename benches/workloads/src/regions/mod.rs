//! 1,000 soldiers have legs, a weapon and a mood, which move on their own. A soldier who is shot down leaves all three,
//! and a medic puts each back where it was. Counted per soldier update, with the event that comes before one in 16.

mod by_hand;
mod with_finny;
mod with_statekit;

use common::Tally;

use crate::harness::{Outcome, Workload, Xorshift, checksum, measure};

pub const WORKLOAD: Workload = Workload {
    name: "Regions",
    checksum: 0xb9b1_b060_b3ea_bd78,
    implementations: &[
        ("by hand", run::<by_hand::Soldier>),
        ("statekit", run::<with_statekit::Soldier>),
        ("finny", run::<with_finny::Soldier>),
    ],
};

const STANDING: u32 = 0;
const WALKING: u32 = 1;
const SPRINTING: u32 = 2;

const READY: u32 = 0;
const FIRING: u32 = 1;
const RELOADING: u32 = 2;

const CALM: u32 = 0;
const ALERT: u32 = 1;
const PANICKED: u32 = 2;

const FULL_HEALTH: u32 = 100;
const FULL_STAMINA: u32 = 60;
const MAGAZINE: u32 = 12;
/// The threat that ends calm, and the fear that starts a panic.
const ALARMING: u8 = 11;
const PANIC: u32 = 64;

const SOLDIERS: usize = 1000;
const TICKS: usize = 1000;

#[derive(Clone, Copy, Default)]
pub struct Input {
    stick: i8,
    sprint: bool,
    trigger: bool,
    /// From 0 to 15.
    threat: u8,
}

#[derive(Clone, Copy)]
enum Event {
    Hit { damage: u8 },
    Medic,
}

/// All of a soldier but its states. Each region has its own tally, since libraries leave regions in different orders.
#[derive(Default)]
pub struct Body {
    place: i32,
    stamina: u32,
    ammo: u32,
    recoil: u32,
    fear: u32,
    health: u32,
    legs: Tally,
    weapon: Tally,
    mood: Tally,
}

impl Body {
    #[inline]
    fn catch_breath(&mut self) {
        self.stamina = (self.stamina + 2).min(FULL_STAMINA);
    }

    #[inline]
    fn walk(&mut self, input: Input) {
        self.place += i32::from(input.stick);
    }

    #[inline]
    fn can_sprint(&self, input: Input) -> bool {
        input.sprint && self.stamina > FULL_STAMINA / 4
    }

    #[inline]
    fn must_slow_down(&self, input: Input) -> bool {
        !input.sprint || input.stick == 0 || self.stamina == 0
    }

    #[inline]
    fn sprint(&mut self, input: Input) {
        self.place += 3 * i32::from(input.stick);
        self.stamina -= 1;
    }

    #[inline]
    fn steady(&mut self) {
        self.recoil /= 2;
    }

    #[inline]
    fn fire(&mut self) {
        self.ammo -= 1;
        self.recoil += 5;
    }

    #[inline]
    fn load(&mut self) {
        self.ammo += 1;
    }

    #[inline]
    fn heal(&mut self) {
        self.health = (self.health + 1).min(FULL_HEALTH);
    }

    #[inline]
    fn watch(&mut self, input: Input) {
        self.fear = (self.fear + u32::from(input.threat)).saturating_sub(8);
    }

    #[inline]
    fn cower(&mut self) {
        self.fear -= 2;
    }

    /// Tells whether the soldier goes down.
    #[inline]
    fn wound(&mut self, damage: u32) -> bool {
        self.fear += damage;
        self.health = self.health.saturating_sub(damage);
        self.health == 0
    }

    #[inline]
    fn patch_up(&mut self) {
        self.health = FULL_HEALTH;
    }

    fn values(&self) -> impl Iterator<Item = u32> {
        let own = [self.place as u32, self.stamina, self.ammo, self.recoil, self.fear, self.health];
        own.into_iter().chain([&self.legs, &self.weapon, &self.mood].into_iter().flat_map(Tally::values))
    }
}

trait Soldiering {
    fn spawn(body: Body) -> Self;
    fn hit(&mut self, damage: u32);
    fn medic(&mut self);
    fn tick(&mut self, input: Input);
    fn body(&self) -> &Body;
}

#[inline(never)]
fn play(soldiers: &mut [impl Soldiering], turns: &[(Option<Event>, Input)]) {
    for (soldier, &(event, input)) in soldiers.iter_mut().zip(turns) {
        match event {
            Some(Event::Hit { damage }) => soldier.hit(damage.into()),
            Some(Event::Medic) => soldier.medic(),
            None => {}
        }
        soldier.tick(input);
    }
}

/// A soldier holds an input for eight ticks on average.
fn turns() -> Vec<(Option<Event>, Input)> {
    let (mut rng, mut held) = (Xorshift(1), [Input::default(); SOLDIERS]);
    let turn = |index| {
        let (input, roll) = (&mut held[index % SOLDIERS], rng.draw());
        if roll >> 29 == 0 {
            let (stick, threat) = ((roll % 3) as i8 - 1, (roll >> 8 & 15) as u8);
            *input = Input { stick, sprint: roll & 16 != 0, trigger: roll & 32 != 0, threat };
        }
        let event = match rng.draw() >> 26 {
            0 => Some(Event::Hit { damage: (rng.draw() >> 26) as u8 }),
            1..=3 => Some(Event::Medic),
            _ => None,
        };
        (event, *input)
    };
    (0..SOLDIERS * TICKS).map(turn).collect()
}

fn run<S: Soldiering>() -> Outcome {
    let body = || Body { stamina: FULL_STAMINA, ammo: MAGAZINE, health: FULL_HEALTH, ..Body::default() };
    let mut soldiers: Vec<S> = (0..SOLDIERS).map(|_| S::spawn(body())).collect();
    let turns = turns();
    let elapsed = measure(|| turns.chunks(SOLDIERS).for_each(|turns| play(&mut soldiers, turns)));
    Outcome {
        checksum: checksum(soldiers.iter().map(S::body).flat_map(Body::values)),
        operations: turns.len(),
        elapsed,
        object_size: size_of::<S>(),
    }
}
