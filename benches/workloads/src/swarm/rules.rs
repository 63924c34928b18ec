//! What every implementation of Swarm shares, and the inspector's benchmark too.

use common::Tally;

use crate::harness::{Xorshift, checksum, triangle};

pub const WANDER: u32 = 0;
pub const CHASE: u32 = 1;
pub const ATTACK: u32 = 2;

/// Squared distances.
pub const SIGHT: i32 = 256 * 256;
pub const REACH: i32 = 32 * 32;

#[derive(Clone, Copy)]
pub struct Player {
    pub x: i32,
    pub y: i32,
}

/// All of an enemy but its state.
pub struct Body {
    pub x: i32,
    pub y: i32,
    pub rng: Xorshift,
    pub hits: u32,
    pub tally: Tally,
}

impl Body {
    #[inline]
    pub fn distance(&self, player: Player) -> i32 {
        let (dx, dy) = (player.x - self.x, player.y - self.y);
        dx * dx + dy * dy
    }

    #[inline]
    pub fn wander(&mut self) {
        let draw = self.rng.draw() as i32;
        self.x = (self.x + (draw & 7) - 3) & 1023;
        self.y = (self.y + (draw >> 3 & 7) - 3) & 1023;
    }

    #[inline]
    pub fn chase(&mut self, player: Player) {
        self.x += 2 * (player.x - self.x).signum();
        self.y += 2 * (player.y - self.y).signum();
    }

    #[inline]
    pub fn attack(&mut self, player: Player) {
        self.hits += 1;
        self.x += 3 * (player.x - self.x);
        self.y += 3 * (player.y - self.y);
    }
}

pub trait Swarming {
    fn spawn(body: Body, player: Player) -> Self;
    fn tick(&mut self, player: Player);
    fn body(&self) -> &Body;
}

pub fn player_at(tick: u32) -> Player {
    Player { x: triangle(7 * tick), y: triangle(5 * tick + 512) }
}

pub fn bodies() -> impl Iterator<Item = Body> {
    let mut rng = Xorshift(1);
    std::iter::repeat_with(move || {
        let x = rng.coordinate();
        let y = rng.coordinate();
        Body { x, y, rng: Xorshift(rng.draw()), hits: 0, tally: Tally::default() }
    })
}

pub fn spawn<E: Swarming>(count: usize) -> Vec<E> {
    bodies().take(count).map(|body| E::spawn(body, player_at(0))).collect()
}

pub fn checksum_of_bodies<'a>(bodies: impl Iterator<Item = &'a Body>) -> u64 {
    let values =
        |body: &Body| [body.x as u32, body.y as u32, body.rng.0, body.hits].into_iter().chain(body.tally.values());
    checksum(bodies.flat_map(values))
}

pub fn checksum_of(enemies: &[impl Swarming]) -> u64 {
    checksum_of_bodies(enemies.iter().map(Swarming::body))
}
