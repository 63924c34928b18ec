use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::rules::{ATTACK, Body, CHASE, Player, REACH, SIGHT, Swarming, WANDER};

pub struct Enemy(Body);

/// Unlike `StateMachine`, this does not check in each call whether it has been started.
pub type Machine = InitializedStateMachine<Enemy>;

#[state_machine(initial = "State::wander()")]
impl Enemy {
    #[inline]
    #[state(entry_action = "enter_wander", exit_action = "exit_wander")]
    fn wander(&mut self, event: &Player) -> Outcome<State> {
        if self.0.distance(*event) < SIGHT {
            return Transition(State::chase());
        }
        self.0.wander();
        Handled
    }

    #[inline]
    #[state(entry_action = "enter_chase", exit_action = "exit_chase")]
    fn chase(&mut self, event: &Player) -> Outcome<State> {
        match self.0.distance(*event) {
            SIGHT.. => Transition(State::wander()),
            ..REACH => Transition(State::attack()),
            _ => {
                self.0.chase(*event);
                Handled
            }
        }
    }

    #[inline]
    #[state(entry_action = "enter_attack", exit_action = "exit_attack")]
    fn attack(&mut self, event: &Player) -> Outcome<State> {
        self.0.attack(*event);
        Transition(State::chase())
    }

    #[action]
    fn enter_wander(&mut self) {
        self.0.tally.enter(WANDER);
    }
    #[action]
    fn exit_wander(&mut self) {
        self.0.tally.exit(WANDER);
    }
    #[action]
    fn enter_chase(&mut self) {
        self.0.tally.enter(CHASE);
    }
    #[action]
    fn exit_chase(&mut self) {
        self.0.tally.exit(CHASE);
    }
    #[action]
    fn enter_attack(&mut self) {
        self.0.tally.enter(ATTACK);
    }
    #[action]
    fn exit_attack(&mut self) {
        self.0.tally.exit(ATTACK);
    }
}

impl Swarming for Machine {
    fn spawn(body: Body, _: Player) -> Self {
        Enemy(body).uninitialized_state_machine().init()
    }

    #[inline]
    fn tick(&mut self, player: Player) {
        // An action cannot make a transition, so Attack needs a second event.
        self.handle(&player);
        if matches!(self.state(), State::Attack {}) {
            self.handle(&player);
        }
    }

    fn body(&self) -> &Body {
        &self.inner().0
    }
}
