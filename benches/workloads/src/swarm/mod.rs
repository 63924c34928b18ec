//! 10,000 enemies wander, chase the player and attack. Counted per enemy update.

mod boxed;
mod by_hand;
pub mod crowd;
mod rules;
mod with_rust_fsm;
mod with_smlang;
mod with_statekit;
mod with_statig;

use std::ops::Range;

use self::rules::{Swarming, checksum_of, player_at, spawn};
use crate::harness::{Outcome, Workload, measure};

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

#[inline(never)]
fn play(enemies: &mut [impl Swarming], ticks: Range<u32>) {
    for player in ticks.map(player_at) {
        for enemy in &mut *enemies {
            enemy.tick(player);
        }
    }
}

fn run<E: Swarming>() -> Outcome {
    let mut enemies = spawn::<E>(10_000);
    play(&mut enemies, 0..200);
    let elapsed = measure(|| play(&mut enemies, 200..600));
    Outcome { checksum: checksum_of(&enemies), operations: 400 * enemies.len(), elapsed, object_size: size_of::<E>() }
}
