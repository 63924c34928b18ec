//! A family and its two states carry data, which handlers and hooks read and transitions supply. Counted per event.

mod by_hand;
mod with_statekit;

use common::Tally;

use crate::harness::{Outcome, Workload, Xorshift, checksum, measure};

pub const WORKLOAD: Workload = Workload {
    name: "Charge",
    checksum: 0xd1fc_6f88_04c7_3674,
    implementations: &[("by hand", run::<by_hand::Knight>), ("statekit", run::<with_statekit::Knight>)],
};

const ROAMING: u32 = 0;
const AIMING: u32 = 1;
const CHARGING: u32 = 2;

trait Fighting {
    fn spawn() -> Self;
    fn react(&mut self, roll: u32);
    fn tally(&self) -> &Tally;
}

#[inline(never)]
fn send(knight: &mut impl Fighting, roll: u32) {
    knight.react(roll);
}

fn run<K: Fighting>() -> Outcome {
    let mut rng = Xorshift(1);
    let rolls: Vec<u32> = (0..1 << 20).map(|_| rng.draw() >> 24).collect();
    let mut knight = K::spawn();
    let elapsed = measure(|| rolls.iter().for_each(|&roll| send(&mut knight, roll)));
    Outcome {
        checksum: checksum(knight.tally().values()),
        operations: rolls.len(),
        elapsed,
        object_size: size_of::<K>(),
    }
}
