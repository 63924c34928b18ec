//! Two states, and every event is a transition. Counted per event.

mod boxed;
mod by_hand;
mod with_rust_fsm;
mod with_smlang;
mod with_statekit;
mod with_statig;

use common::Tally;

use crate::harness::{Outcome, Workload, checksum, measure};

pub const WORKLOAD: Workload = Workload {
    name: "Ping-pong",
    checksum: 0x8f7d_dead_dd0a_3a82,
    implementations: &[
        ("by hand", run::<by_hand::Ball>),
        ("statekit", run::<with_statekit::Ball>),
        ("Box<dyn State>", run::<boxed::Ball>),
        ("statig", run::<with_statig::Machine>),
        ("smlang", run::<with_smlang::Ball>),
        ("rust-fsm", run::<with_rust_fsm::Ball>),
    ],
};

const EVENTS: usize = 300_000;

trait Bouncing {
    fn serve() -> Self;
    fn bounce(&mut self);
    fn tally(&self) -> &Tally;
}

#[inline(never)]
fn send(ball: &mut impl Bouncing) {
    ball.bounce();
}

fn run<B: Bouncing>() -> Outcome {
    let mut ball = B::serve();
    let elapsed = measure(|| (0..EVENTS).for_each(|_| send(&mut ball)));
    Outcome { checksum: checksum(ball.tally().values()), operations: EVENTS, elapsed, object_size: size_of::<B>() }
}
