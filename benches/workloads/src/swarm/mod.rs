//! 10,000 enemies wander, chase the player and attack. Counted per enemy update.

mod boxed;
mod by_hand;
mod with_rust_fsm;
mod with_smlang;
mod with_statekit;
mod with_statig;

use std::ops::Range;

use common::Tally;

use crate::harness::{Outcome, Workload, Xorshift, checksum, measure, triangle};

pub const WORKLOAD: Workload = Workload {
    name: "Swarm",
    checksum: 0xf51a_0b4d_f4ff_8c2c,
    implementations: &[
        ("by hand", run::<by_hand::Enemy>),
        ("statekit", run::<with_statekit::Enemy>),
        ("Box<dyn State>", run::<boxed::Enemy>),
        ("statig", run::<with_statig::Machine>),
        ("smlang", run::<with_smlang::Enemy>),
        ("rust-fsm", run::<with_rust_fsm::Enemy>),
    ],
};

const WANDER: u32 = 0;
const CHASE: u32 = 1;
const ATTACK: u32 = 2;

/// Squared distances.
const SIGHT: i32 = 256 * 256;
const REACH: i32 = 32 * 32;

#[derive(Clone, Copy)]
pub struct Player {
    x: i32,
    y: i32,
}

/// All of an enemy but its state.
pub struct Body {
    x: i32,
    y: i32,
    rng: Xorshift,
    hits: u32,
    tally: Tally,
}

impl Body {
    #[inline]
    fn distance(&self, player: Player) -> i32 {
        let (dx, dy) = (player.x - self.x, player.y - self.y);
        dx * dx + dy * dy
    }

    #[inline]
    fn wander(&mut self) {
        let draw = self.rng.draw() as i32;
        self.x = (self.x + (draw & 7) - 3) & 1023;
        self.y = (self.y + (draw >> 3 & 7) - 3) & 1023;
    }

    #[inline]
    fn chase(&mut self, player: Player) {
        self.x += 2 * (player.x - self.x).signum();
        self.y += 2 * (player.y - self.y).signum();
    }

    #[inline]
    fn attack(&mut self, player: Player) {
        self.hits += 1;
        self.x += 3 * (player.x - self.x);
        self.y += 3 * (player.y - self.y);
    }
}

trait Swarming {
    fn spawn(body: Body, player: Player) -> Self;
    fn tick(&mut self, player: Player);
    fn body(&self) -> &Body;
}

fn player_at(tick: u32) -> Player {
    Player { x: triangle(7 * tick), y: triangle(5 * tick + 512) }
}

#[inline(never)]
fn play(enemies: &mut [impl Swarming], ticks: Range<u32>) {
    for player in ticks.map(player_at) {
        for enemy in &mut *enemies {
            enemy.tick(player);
        }
    }
}

fn run<E: Swarming>() -> Outcome {
    let mut rng = Xorshift(1);
    let mut body = || {
        let (x, y) = (rng.coordinate(), rng.coordinate());
        Body { x, y, rng: Xorshift(rng.draw()), hits: 0, tally: Tally::default() }
    };
    let mut enemies: Vec<E> = (0..10_000).map(|_| E::spawn(body(), player_at(0))).collect();
    play(&mut enemies, 0..200);
    let elapsed = measure(|| play(&mut enemies, 200..600));
    let values =
        |body: &Body| [body.x as u32, body.y as u32, body.rng.0, body.hits].into_iter().chain(body.tally.values());
    Outcome {
        checksum: checksum(enemies.iter().map(E::body).flat_map(values)),
        operations: 400 * enemies.len(),
        elapsed,
        object_size: size_of::<E>(),
    }
}
