//! 10,000 actors each run `loop { sleep 500; act; wait until the player is near; act }`. Counted per actor and tick.

mod boxed_future;
mod by_hand;
mod with_statekit;

use std::ops::Range;

use crate::harness::{Outcome, Workload, Xorshift, checksum, measure, triangle};

pub const WORKLOAD: Workload = Workload {
    name: "Script",
    checksum: 0xdd35_d07b_188f_717e,
    implementations: &[
        ("by hand", run::<by_hand::Actor>),
        ("statekit", run::<with_statekit::Actor>),
        ("boxed future", run::<boxed_future::Actor>),
    ],
};

/// In milliseconds.
const TICK: u32 = 16;
const NAP: u32 = 500;

#[derive(Clone, Copy, Default)]
pub struct World {
    now: u32,
    player: i32,
}

#[derive(Clone, Copy, Default)]
struct Body {
    x: i32,
    acc: u32,
    acts: u32,
}

impl Body {
    #[inline]
    fn act(&mut self, deed: u32, world: &World) {
        self.acc = self.acc.wrapping_mul(31).wrapping_add(deed + world.now);
        self.acts += 1;
    }

    #[inline]
    fn is_near(&self, world: &World) -> bool {
        (self.x - world.player).abs() < 64
    }
}

trait Scripted: Sized {
    fn spawn(body: Body) -> Self;
    fn tick_all(actors: &mut [Self], dt: u32, world: World);
    fn body(&self) -> Body;
}

#[inline(never)]
fn play<A: Scripted>(actors: &mut [A], ticks: Range<u32>) {
    for tick in ticks {
        // A game's frame time is no constant.
        A::tick_all(actors, std::hint::black_box(TICK), World { now: TICK * tick, player: triangle(23 * tick) });
    }
}

fn run<A: Scripted>() -> Outcome {
    let mut rng = Xorshift(1);
    let mut actors: Vec<A> = (0..10_000).map(|_| A::spawn(Body { x: rng.coordinate(), ..Body::default() })).collect();
    play(&mut actors, 0..200);
    let elapsed = measure(|| play(&mut actors, 200..600));
    Outcome {
        checksum: checksum(actors.iter().map(A::body).flat_map(|body| [body.acc, body.acts])),
        operations: 400 * actors.len(),
        elapsed,
        object_size: size_of::<A>(),
    }
}
