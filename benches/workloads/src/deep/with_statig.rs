use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::{Event, Kind, Reacting, Tally};

pub struct Bot(Tally);

pub type Machine = InitializedStateMachine<Bot>;

impl Bot {
    #[inline]
    fn version(&mut self, number: u32, event: &Event, then: Outcome<State>) -> Outcome<State> {
        self.0.version(number, event.arg);
        then
    }
}

#[state_machine(initial = "State::roaming()")]
impl Bot {
    // A plain method: a superstate around all the others would lengthen every transition's search.
    #[inline]
    fn global(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::Tick => self.version(1, event, Handled),
            Kind::SeePlayer => self.version(5, event, Handled),
            Kind::HearNoise => self.version(8, event, Handled),
            Kind::Damage => self.version(11, event, Handled),
            Kind::Bump => self.version(14, event, Handled),
            Kind::Alert => Transition(State::charging()),
            Kind::Done => Transition(State::roaming()),
        }
    }

    #[inline]
    #[superstate(entry_action = "enter_0", exit_action = "exit_0")]
    fn move_to_goal(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::Tick => self.version(2, event, Handled),
            Kind::Bump => self.version(15, event, Handled),
            Kind::Done => Transition(State::rest_formation()),
            _ => self.global(event),
        }
    }

    #[inline]
    #[superstate(superstate = "move_to_goal", entry_action = "enter_1", exit_action = "exit_1")]
    fn with_enemy(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::SeePlayer => self.version(6, event, Handled),
            Kind::Damage => self.version(12, event, Super),
            Kind::Alert => Transition(State::fallback()),
            Kind::Done => Transition(State::hunting()),
            _ => Super,
        }
    }

    #[inline]
    #[superstate(superstate = "with_enemy", entry_action = "enter_2", exit_action = "exit_2")]
    fn falling_back(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::Tick => self.version(3, event, Super),
            Kind::Alert => Transition(State::retreating()),
            _ => Super,
        }
    }

    // Only a leaf can be current, so Fallback is a superstate and this leaf.
    #[inline]
    #[state(superstate = "falling_back")]
    fn fallback() -> Outcome<State> {
        Super
    }

    #[inline]
    #[state(superstate = "falling_back", entry_action = "enter_3", exit_action = "exit_3")]
    fn retreating(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::Tick => self.version(4, event, Super),
            Kind::Alert => Transition(State::vehicle_charging()),
            _ => Super,
        }
    }

    #[inline]
    #[state(superstate = "with_enemy", entry_action = "enter_4", exit_action = "exit_4")]
    fn charging(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::Damage => self.version(13, event, Super),
            _ => Super,
        }
    }

    #[inline]
    #[state(superstate = "with_enemy", entry_action = "enter_5", exit_action = "exit_5")]
    fn vehicle_charging(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::Bump => self.version(16, event, Handled),
            _ => Super,
        }
    }

    #[inline]
    #[state(superstate = "with_enemy", entry_action = "enter_6", exit_action = "exit_6")]
    fn hunting(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::SeePlayer => self.version(7, event, Super),
            Kind::Done => Transition(State::roaming()),
            _ => Super,
        }
    }

    #[inline]
    #[superstate(superstate = "move_to_goal", entry_action = "enter_7", exit_action = "exit_7")]
    fn no_enemy(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::HearNoise => self.version(9, event, Super),
            _ => Super,
        }
    }

    #[inline]
    #[state(superstate = "no_enemy", entry_action = "enter_8", exit_action = "exit_8")]
    fn roaming() -> Outcome<State> {
        Super
    }

    #[inline]
    #[superstate(entry_action = "enter_9", exit_action = "exit_9")]
    fn no_goal(&mut self, event: &Event) -> Outcome<State> {
        match event.kind {
            Kind::HearNoise => self.version(10, event, Handled),
            _ => self.global(event),
        }
    }

    #[inline]
    #[state(superstate = "no_goal", entry_action = "enter_10", exit_action = "exit_10")]
    fn rest_formation() -> Outcome<State> {
        Super
    }

    #[action]
    fn enter_0(&mut self) {
        self.0.enter(0);
    }
    #[action]
    fn exit_0(&mut self) {
        self.0.exit(0);
    }
    #[action]
    fn enter_1(&mut self) {
        self.0.enter(1);
    }
    #[action]
    fn exit_1(&mut self) {
        self.0.exit(1);
    }
    #[action]
    fn enter_2(&mut self) {
        self.0.enter(2);
    }
    #[action]
    fn exit_2(&mut self) {
        self.0.exit(2);
    }
    #[action]
    fn enter_3(&mut self) {
        self.0.enter(3);
    }
    #[action]
    fn exit_3(&mut self) {
        self.0.exit(3);
    }
    #[action]
    fn enter_4(&mut self) {
        self.0.enter(4);
    }
    #[action]
    fn exit_4(&mut self) {
        self.0.exit(4);
    }
    #[action]
    fn enter_5(&mut self) {
        self.0.enter(5);
    }
    #[action]
    fn exit_5(&mut self) {
        self.0.exit(5);
    }
    #[action]
    fn enter_6(&mut self) {
        self.0.enter(6);
    }
    #[action]
    fn exit_6(&mut self) {
        self.0.exit(6);
    }
    #[action]
    fn enter_7(&mut self) {
        self.0.enter(7);
    }
    #[action]
    fn exit_7(&mut self) {
        self.0.exit(7);
    }
    #[action]
    fn enter_8(&mut self) {
        self.0.enter(8);
    }
    #[action]
    fn exit_8(&mut self) {
        self.0.exit(8);
    }
    #[action]
    fn enter_9(&mut self) {
        self.0.enter(9);
    }
    #[action]
    fn exit_9(&mut self) {
        self.0.exit(9);
    }
    #[action]
    fn enter_10(&mut self) {
        self.0.enter(10);
    }
    #[action]
    fn exit_10(&mut self) {
        self.0.exit(10);
    }
}

impl Reacting for Machine {
    type Event = Event;

    fn spawn() -> Self {
        Bot(Tally::default()).uninitialized_state_machine().init()
    }

    #[inline]
    fn react(&mut self, event: Event) {
        self.handle(&event);
    }

    fn tally(&self) -> &Tally {
        &self.inner().0
    }
}
