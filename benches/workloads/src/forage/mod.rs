//! 10,000 foragers each visit three bushes and then eat what they picked, for ever. A visit is a walk that may be given
//! up, and then a pause: latent calls two deep, with locals that last. Counted per forager and tick.

mod body;
mod boxed_future;
mod by_hand;
mod with_statekit;

use std::ops::Range;

use crate::harness::{Outcome, Workload, Xorshift, checksum, measure, triangle};
use body::{Body, Point, World};

pub const WORKLOAD: Workload = Workload {
    name: "Forage",
    checksum: 0xda6c_37d4_324d_c0ca,
    implementations: &[
        ("by hand", run::<by_hand::Forager>),
        ("statekit", run::<with_statekit::Forager>),
        ("boxed future", run::<boxed_future::Forager>),
    ],
};

const BUSHES: u8 = 3;
/// In seconds.
const TICK: f32 = 1.0 / 60.0;
const LONGEST_WALK: f32 = 2.0;

trait Foraging: Sized {
    fn spawn(body: Body) -> Self;
    fn tick_all(foragers: &mut [Self], dt: f32, world: World);
    fn body(&self) -> Body;
}

#[inline(never)]
fn play<F: Foraging>(foragers: &mut [F], ticks: Range<u32>) {
    for tick in ticks {
        let wind = Point { x: (triangle(7 * tick) - 512) as f32 / 1024.0, y: 0.125 };
        // A game's frame time is no constant.
        F::tick_all(foragers, std::hint::black_box(TICK), World { tick, wind });
    }
}

fn run<F: Foraging>() -> Outcome {
    let mut rng = Xorshift(1);
    let mut foragers: Vec<F> = (0..10_000).map(|_| F::spawn(Body::new(rng.draw()))).collect();
    play(&mut foragers, 0..200);
    let elapsed = measure(|| play(&mut foragers, 200..600));
    Outcome {
        checksum: checksum(foragers.iter().flat_map(|forager| forager.body().values())),
        operations: 400 * foragers.len(),
        elapsed,
        object_size: size_of::<F>(),
    }
}
