//! Handlers that overwrite or move their own `State`.

use statekit::{State, Stateful};

use crate::support::Log;

#[derive(Stateful, Default)]
pub struct Golem {
    #[state]
    mind: State<Self>,
    /// Not the `State`, in spite of its name.
    state: u8,
    shelf: Option<State<Golem>>,
    log: Log,
}

#[statekit::states]
mod golem {
    use super::*;

    #[state(initial)]
    impl Clay for Golem {
        #[label]
        async fn begin(&mut self, _: f32) {
            self.log.say("clay");
        }
    }

    #[state]
    impl Wiping for Golem {
        #[label]
        async fn begin(&mut self, _: f32) {
            self.state = 1;
            self.log.say("before");
            self.mind = State::new(Stone);
            self.log.say("after");
        }
    }

    #[state]
    impl Forgetful for Golem {
        fn exit(&mut self) {
            self.mind = State::default();
        }
    }

    #[state]
    impl Shelving for Golem {
        #[label]
        async fn begin(&mut self, _: f32) {
            self.shelf = Some(std::mem::replace(&mut self.mind, State::new(Stone)));
            self.log.say("shelved");
        }
    }

    #[state]
    impl Stone for Golem {
        fn enter(&mut self) {
            self.log.say("enter stone");
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(1.0).await;
            self.log.say("stone");
        }
    }
}

#[test]
fn the_state_field_is_known_by_its_type() {
    let mut golem = Golem { mind: State::new(golem::Wiping), ..Golem::default() };
    assert_eq!(ticks!(golem, [1.0; 3]).concat(), "beforestone");
    assert_eq!(golem.state, 1);
}

#[test]
fn overwriting_the_state_in_exit_does_not_cancel_the_transition() {
    let mut golem = Golem { mind: State::new(golem::Forgetful), ..Golem::default() };
    golem.start();
    golem.goto(golem::Stone);
    assert_eq!((golem.mind.name(), golem.log.take().as_str()), ("Stone", "enter stone"));
}

#[test]
fn a_state_that_is_put_back_runs_no_other_states_code() {
    let mut golem = Golem { mind: State::new(golem::Shelving), ..Golem::default() };
    golem.update(0.25);
    golem.mind = golem.shelf.take().unwrap();
    assert_eq!(golem.mind.name(), "Shelving");
    assert_eq!(ticks!(golem, [0.25; 2]), ["", ""]);
}
