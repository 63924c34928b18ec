//! The game logic, which both implementations share.

use common::Tally;

use crate::harness::Xorshift;

/// In metres and seconds.
const SPEED: f32 = 4.0;
const REACH: f32 = 0.5;
const SIGHT: f32 = 3.0;
const FULL_HEALTH: u32 = 100;

pub struct World {
    pub tick: u32,
    pub player: f32,
}

pub struct Body {
    x: f32,
    seed: u32,
    health: u32,
    rage: u32,
    animation: u32,
    pub deeds: Tally,
}

impl Body {
    pub fn new(seed: u32) -> Self {
        let x = (seed & 1023) as f32 / 10.0;
        Self { x, seed, health: FULL_HEALTH, rage: 0, animation: 0, deeds: Tally::default() }
    }

    #[inline]
    pub fn animate(&mut self, state: u32) {
        self.animation = state;
        self.deeds.enter(state);
    }

    #[inline]
    pub fn choose_post(&mut self) -> f32 {
        self.seed = Xorshift(self.seed).draw();
        self.x + (self.seed & 1023) as f32 / 51.2 - 10.0
    }

    /// Steps toward the goal, unless it is in reach. Tells whether it is.
    #[inline]
    pub fn step_toward(&mut self, goal: f32, dt: f32) -> bool {
        let way = goal - self.x;
        if way.abs() < REACH {
            return true;
        }
        self.x += (SPEED * dt).copysign(way);
        false
    }

    #[inline]
    pub fn sees(&self, world: &World) -> bool {
        (world.player - self.x).abs() < SIGHT
    }

    #[inline]
    pub fn strike(&mut self, world: &World) {
        self.deeds.mix(world.tick + self.rage);
    }

    #[inline]
    pub fn wound(&mut self, damage: u32) {
        self.health = self.health.saturating_sub(damage);
    }

    #[inline]
    pub fn heal(&mut self) {
        self.health = (self.health + 3).min(FULL_HEALTH);
    }

    #[inline]
    pub fn provoke(&mut self, damage: u32) {
        self.rage += 4 * damage + 1;
    }

    /// Tells whether it is calm again.
    #[inline]
    pub fn cool(&mut self) -> bool {
        self.rage -= 1;
        self.rage == 0
    }

    pub fn values(&self) -> impl Iterator<Item = u32> {
        [self.x.to_bits(), self.seed, self.health, self.rage, self.animation].into_iter().chain(self.deeds.values())
    }
}
