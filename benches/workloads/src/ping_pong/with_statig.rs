use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::{Bouncing, Tally};

pub struct Ball(Tally);

pub type Machine = InitializedStateMachine<Ball>;

#[state_machine(initial = "State::a()")]
impl Ball {
    #[state(entry_action = "enter_a", exit_action = "exit_a")]
    fn a() -> Outcome<State> {
        Transition(State::b())
    }

    #[state(entry_action = "enter_b", exit_action = "exit_b")]
    fn b() -> Outcome<State> {
        Transition(State::a())
    }

    #[action]
    fn enter_a(&mut self) {
        self.0.enter(0);
    }
    #[action]
    fn exit_a(&mut self) {
        self.0.exit(0);
    }
    #[action]
    fn enter_b(&mut self) {
        self.0.enter(1);
    }
    #[action]
    fn exit_b(&mut self) {
        self.0.exit(1);
    }
}

impl Bouncing for Machine {
    fn serve() -> Self {
        Ball(Tally::default()).uninitialized_state_machine().init()
    }

    #[inline]
    fn bounce(&mut self) {
        self.handle(&());
    }

    fn tally(&self) -> &Tally {
        &self.inner().0
    }
}
