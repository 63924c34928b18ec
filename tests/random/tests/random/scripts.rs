use crate::actors;

#[allow(unused, irrefutable_let_patterns, clippy::all, reason = "random code is not tidy")]
mod compiled {
    use std::rc::Rc;

    use statekit::{State, Stateful};
    use statekit_random_tests::executor::{Actor, End, Format, Label};
    use statekit_random_tests::probe::Probe;
    use statekit_random_tests::stage::Stage;

    use crate::actors::{Futures, Maker, actor};

    fn apply(closure: &mut dyn FnMut(u32) -> u32) -> u32 {
        closure(1)
    }

    // Blocks in the scripts hide these three with items of their own.
    const STEP: u32 = 1;

    fn scaled(number: u32) -> u32 {
        2 * number
    }

    macro_rules! bump {
        ($number:expr) => {
            $number + 1
        };
    }

    include!(concat!(env!("OUT_DIR"), "/scripts.rs"));
}

#[test]
fn labels_trace_as_real_futures_do() {
    actors::assert_trace_as_futures(compiled::SCRIPTS);
}

#[test]
fn saving_and_loading_in_every_tick_changes_nothing() {
    actors::assert_reloading_changes_nothing(compiled::SCRIPTS);
}
