use statekit_random_tests::executor::{Actor, Executor, Format};
use statekit_random_tests::probe::Probe;

use crate::actors;
use crate::token::Census;

#[allow(unused, clippy::all, reason = "random code is not tidy")]
mod compiled {
    use std::pin::Pin;
    use std::rc::Rc;

    use serde::{Deserialize, Serialize};
    use statekit::{State, Stateful};
    use statekit_random_tests::executor::{Actor, End, Format, Label};
    use statekit_random_tests::probe::Probe;
    use statekit_random_tests::stage::Stage;

    use crate::actors::{Futures, Maker, actor};
    use crate::guard::Guard;
    use crate::token::Token;

    /// It changes from update to update, so a stale context shows in the trace.
    fn context_for(dt: f32) -> f32 {
        dt + 1.0
    }

    include!(concat!(env!("OUT_DIR"), "/latent.rs"));
}

#[test]
fn latent_calls_trace_as_real_futures_do() {
    actors::assert_trace_as_futures(compiled::SCRIPTS);
}

#[test]
fn saving_and_loading_in_every_tick_changes_nothing() {
    actors::assert_reloading_changes_nothing(compiled::SCRIPTS);
}

fn census(mut actor: Box<dyn Actor>, seed: u64, format: Option<Format>) -> Census {
    Census::during(move || {
        actors::drive(&mut *actor, seed, format);
        drop(actor);
    })
}

#[test]
fn each_local_is_dropped_once() {
    let mut made = 0;
    for (script, &(make, futures)) in (0..).zip(compiled::SCRIPTS) {
        let expected = census(Box::new(Executor::new(futures, Probe::new(script))), script, None);
        assert_eq!(census(make(Probe::new(script)), script, None), expected, "s{script}");
        for format in Format::ALL {
            let reloaded = census(make(Probe::new(script)), script, Some(format));
            assert_eq!(reloaded.dropped, reloaded.made, "s{script} through {format:?}");
        }
        made += expected.made;
    }
    assert!(made > 100, "the scripts made only {made} tokens");
}
