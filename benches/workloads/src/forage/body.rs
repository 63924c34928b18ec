//! The game logic, which every implementation shares.

use crate::harness::Xorshift;

/// In metres and seconds.
const SPEED: f32 = 4.0;
const AGILITY: f32 = 8.0;
const REACH: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy)]
pub struct World {
    pub tick: u32,
    pub wind: Point,
}

#[derive(Clone, Copy)]
pub struct Body {
    position: Point,
    velocity: Point,
    seed: u32,
    acc: u32,
}

impl Body {
    pub fn new(seed: u32) -> Self {
        Self { position: Point::default(), velocity: Point::default(), seed, acc: 0 }
    }

    /// From 0 up to 1.
    #[inline]
    fn random(&mut self) -> f32 {
        self.seed = Xorshift(self.seed).draw();
        (self.seed & 1023) as f32 / 1024.0
    }

    #[inline]
    pub fn choose_bush(&mut self) -> Point {
        Point { x: 10.0 * self.random(), y: 10.0 * self.random() }
    }

    #[inline]
    pub fn choose_pause(&mut self) -> f32 {
        0.25 + self.random()
    }

    /// Steers toward the goal for one tick, unless it is in reach. Tells whether it is.
    #[inline]
    pub fn steer(&mut self, goal: Point, dt: f32, world: &World) -> bool {
        let (x, y) = (goal.x - self.position.x, goal.y - self.position.y);
        let distance = (x * x + y * y).sqrt();
        if distance < REACH {
            return true;
        }
        let (pace, turn) = (SPEED / distance, AGILITY * dt);
        self.velocity.x += (x * pace - self.velocity.x) * turn;
        self.velocity.y += (y * pace - self.velocity.y) * turn;
        self.position.x += (self.velocity.x + world.wind.x) * dt;
        self.position.y += (self.velocity.y + world.wind.y) * dt;
        false
    }

    /// Gives the berries, of which a longer pause yields more.
    #[inline]
    pub fn pick(&mut self, pause: f32, world: &World) -> u32 {
        self.velocity = Point::default();
        self.acc = self.acc.wrapping_mul(31).wrapping_add(world.tick);
        (8.0 * pause) as u32
    }

    #[inline]
    pub fn eat(&mut self, berries: u32, world: &World) {
        self.acc = self.acc.wrapping_mul(31).wrapping_add(1000 * berries + world.tick);
    }

    pub fn values(self) -> [u32; 4] {
        [self.position.x.to_bits(), self.position.y.to_bits(), self.seed, self.acc]
    }
}
