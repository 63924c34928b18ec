//! The work that every entrant does: guards patrol until they are eager, chase until they are spent, and recover.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};

/// Its multiples are exact as `f32` and as `Duration`, so all timers agree.
const TICK: f32 = 1.0 / 64.0;

#[derive(Component, Clone, Copy)]
pub struct Body {
    x: f32,
    health: f32,
    stamina: i32,
    eager_at: i32,
    /// In seconds.
    pub recovery: f32,
}

impl Body {
    pub fn patrol(&mut self, dt: f32) {
        self.x += dt;
        self.stamina += 1;
    }

    pub fn chase(&mut self, dt: f32) {
        self.x -= 3.0 * dt;
        self.stamina -= 2;
    }

    pub fn recover(&mut self, dt: f32) {
        self.health += dt;
    }

    pub fn is_eager(&self) -> bool {
        self.stamina >= self.eager_at
    }

    pub fn is_spent(&self) -> bool {
        self.stamina <= 0
    }
}

/// A step along a line, with a pull back to its middle.
pub fn walk(at: &mut Transform, step: f32) {
    at.translation.x += step - 0.001 * at.translation.x;
    at.translation.z += step;
}

/// It does not depend on the order of the guards.
pub fn checksum<'a>(guards: impl Iterator<Item = (&'a Body, Option<&'a Transform>)>) -> u64 {
    let hash = |(body, at): (&Body, Option<&Transform>)| {
        let [x, _, z] = at.map_or([0.0; 3], |at| at.translation.to_array());
        let parts = [x.to_bits(), z.to_bits(), body.x.to_bits(), body.health.to_bits(), body.stamina.cast_unsigned()];
        parts.into_iter().fold(0, |hash: u64, part| (hash ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    };
    guards.map(hash).fold(0, u64::wrapping_add)
}

#[derive(Clone, Copy)]
pub struct Work {
    pub guards: usize,
    /// How many neighbours are alike, and so stay in step. With 1, no branch on the state can be predicted.
    pub squad: usize,
    pub resting_in_ten: u32,
    /// About how many ticks a guard stays in a state.
    pub stay: i32,
    /// Whether the hand-written system writes a message for each transition, as the plugin always does.
    pub is_reported: bool,
    pub is_parallel: bool,
    /// Whether each has a `Transform`, which it moves while it patrols or chases.
    pub walks: bool,
    /// Whether a system counts the chasing guards through a query filter.
    pub is_filtered: bool,
}

impl Work {
    /// `guard` is told whether this one rests for good.
    pub fn spawn<G: Component>(self, world: &mut World, guard: impl Fn(Body, bool) -> G) {
        let guards = self.guards().map(|(body, rests)| guard(body, rests));
        match self.walks {
            true => world.spawn_batch(guards.map(|guard| (guard, Transform::default()))).count(),
            false => world.spawn_batch(guards).count(),
        };
    }

    /// Each guard, and whether it rests for good.
    pub fn guards(self) -> impl Iterator<Item = (Body, bool)> {
        (0..self.guards).map(move |guard| {
            let mut random = fastrand::Rng::with_seed((guard / self.squad) as u64);
            let eager_at = random.i32(self.stay..2 * self.stay);
            let recovery = random.i32(self.stay / 2..self.stay) as f32 * TICK;
            let body = Body { x: 0.0, health: 0.0, stamina: random.i32(0..eager_at), eager_at, recovery };
            (body, random.u32(0..10) < self.resting_in_ten)
        })
    }
}

/// The sum over all ticks.
#[derive(Resource, Default)]
pub struct Chasers(pub u64);

pub struct Entrant {
    pub app: App,
    pub checksum: fn(&mut World) -> u64,
}

impl Entrant {
    pub fn new(build: impl FnOnce(&mut App), checksum: fn(&mut World) -> u64) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin)).init_resource::<Chasers>();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(TICK)));
        build(&mut app);
        // Waking threads for each schedule would add the same noise to every entrant.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        Self { app, checksum }
    }
}
