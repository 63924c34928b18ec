//! What an engine's plugin gets from `statekit::host`.

use std::ops::Deref;

use statekit::host::{self, Family, Hosted, Notice, StateWrapper};
use statekit::save::SaveGame;
use statekit::{Id, Machine, State, Stateful};

use crate::support::Log;

pub struct Diary<C: Stateful> {
    state: State<C>,
    notices: Vec<Notice<Id<C>>>,
}

impl<C: Stateful> From<State<C>> for Diary<C> {
    fn from(state: State<C>) -> Self {
        Self { state, notices: Vec::new() }
    }
}

impl<C: Stateful> Deref for Diary<C> {
    type Target = State<C>;

    fn deref(&self) -> &State<C> {
        &self.state
    }
}

impl<C: Stateful> StateWrapper for Diary<C> {
    type Class = C;

    fn state(this: &Self) -> &State<C> {
        &this.state
    }

    fn state_mut(this: &mut Self) -> &mut State<C> {
        &mut this.state
    }

    fn notice(this: &mut Self, notice: Notice<Id<C>>) {
        this.notices.push(notice);
    }
}

#[derive(Stateful)]
pub struct Trap<K: trap::TrapKind = ()> {
    #[id]
    id: u8,
    #[state]
    state: Diary<Self>,
    log: Log,
    kind: K,
}

#[statekit::states(open, derive(Serialize, Deserialize))]
pub mod trap {
    use super::*;

    #[state(abstract)]
    impl<K> Armed for Trap<K> {
        fn exit_family(&mut self) {
            self.log.say("disarm");
        }
    }

    #[state(initial, extends = Armed)]
    impl<K> Waiting for Trap<K> {
        #[transition(to = Snapping)]
        fn is_touched(&self) -> bool {
            false
        }

        fn exit(&mut self, to: Id<Self>) {
            self.log.say(format!("exit waiting for {to}"));
        }
    }

    #[state]
    impl<K> Snapping for Trap<K> {
        fn enter(&mut self) {
            self.goto(Sprung);
        }
    }

    #[state(after(1.0, Waiting))]
    impl<K> Sprung for Trap<K> {}

    #[state]
    impl<K> Broken for Trap<K> {}

    #[state]
    impl<K> Loose for Trap<K> {
        fn exit(&mut self) {
            self.log.say("exit loose");
            self.goto(Waiting);
        }
    }

    #[state]
    impl<K> Stuck for Trap<K> {
        fn exit(&mut self) {
            self.log.say("exit stuck");
            self.goto(Stuck);
        }
    }

    #[state]
    impl<K> Resetting for Trap<K> {
        #[label]
        async fn begin(&mut self, _: f32) {
            self.log.say("before");
            self.state = State::new(Broken).into();
            self.log.say("after");
        }
    }
}

pub struct Spiked;

#[statekit::states(extends = trap)]
pub mod spiked {
    use super::*;

    #[state(extends = Armed)]
    impl Gleaming for Trap<Spiked> {}
}

#[derive(Stateful)]
pub struct Knight {
    #[state]
    state: Diary<Self>,
    log: Log,
}

#[statekit::states(stack = 2)]
mod knight {
    use super::*;

    #[state(abstract)]
    impl Mounted for Knight {
        fn exit_family(&mut self) {
            self.log.say("dismount");
        }
    }

    #[state(initial, extends = Mounted)]
    impl Riding for Knight {
        fn exit(&mut self) {
            self.log.say("exit riding");
        }
    }

    #[state(extends = Mounted)]
    impl Jousting for Knight {
        fn exit(&mut self) {
            self.log.say("exit jousting");
        }
    }

    #[state]
    impl Falling for Knight {
        fn exit(&mut self) {
            self.log.say("exit falling");
            self.goto(Riding);
        }
    }

    #[state(region, within = Mounted, default = Trot)]
    impl Gait for Knight {}

    #[state(extends = Gait)]
    impl Trot for Knight {
        fn exit(&mut self) {
            self.log.say("exit trot");
        }
    }

    #[state(region, default = Raised)]
    impl Visor for Knight {
        fn exit_family(&mut self) {
            self.log.say("no visor");
        }
    }

    #[state(extends = Visor)]
    impl Raised for Knight {}

    #[state(extends = Visor)]
    impl Lowered for Knight {}
}

fn trap_in(target: impl statekit::Target<Trap>) -> Trap {
    Trap { id: 1, state: State::new(target).into(), log: Log::default(), kind: () }
}

fn knight() -> Knight {
    Knight { state: State::default().into(), log: Log::default() }
}

fn exits(mut trap: Trap) -> String {
    Machine::stop(&mut trap, &mut ());
    trap.log.take()
}

#[test]
fn a_wrapper_hears_of_the_start_and_of_nested_transitions_in_order() {
    use trap::TrapState::*;
    let mut trap = trap_in(Waiting);
    trap.start();
    trap.goto(Snapping);
    trap.update(1.0);
    let switches = [(Waiting, Snapping), (Snapping, Sprung), (Sprung, Waiting)];
    assert_eq!(trap.state.notices[0], Notice::Starting);
    assert_eq!(trap.state.notices[1..], switches.map(|(from, to)| Notice::Switched { from, to }));
}

#[test]
fn a_wrapper_hears_of_the_stack_and_of_regions() {
    use knight::KnightState::*;
    let mut knight = knight();
    knight.push_state(Jousting);
    knight.goto(Lowered);
    knight.pop_state();
    let switches = [(Riding, Jousting), (Raised, Lowered), (Jousting, Riding)];
    assert_eq!(knight.state.notices, switches.map(|(from, to)| Notice::Switched { from, to }));
}

#[test]
fn a_wrapper_hears_of_a_restore() {
    let (mut save, mut trap) = (SaveGame::new(), trap_in(trap::Waiting));
    save.capture("pit", [&trap_in(trap::Broken)]).unwrap();
    save.restore("pit", [&mut trap]).unwrap();
    assert_eq!((trap.state.name(), trap.state.notices), ("Broken", vec![Notice::Restored]));
}

#[test]
fn the_wrapper_is_found_by_its_type() {
    let mut knight = knight();
    host::wrapper_mut::<Diary<Knight>>(&mut knight).unwrap().notices.push(Notice::Starting);
    assert_eq!(host::wrapper::<Diary<Knight>>(&knight).unwrap().notices, [Notice::Starting]);
}

#[test]
fn overwriting_a_wrapper_ends_the_code() {
    let mut trap = trap_in(trap::Resetting);
    trap.update(1.0);
    assert_eq!((trap.state.name(), trap.log.take().as_str()), ("Broken", "before"));
}

#[test]
fn stop_leaves_the_state_and_its_families() {
    assert_eq!(exits(trap_in(trap::Waiting)), "exit waiting for Waiting, disarm");
}

#[test]
fn stop_follows_a_redirection_but_not_a_refusal() {
    assert_eq!(exits(trap_in(trap::Loose)), "exit loose, exit waiting for Waiting, disarm");
    assert_eq!(exits(trap_in(trap::Stuck)), "exit stuck");
}

#[test]
fn stop_leaves_regions_and_paused_states_once() {
    let mut knight = knight();
    knight.push_state(knight::Jousting);
    Machine::stop(&mut knight, &mut ());
    assert_eq!(knight.log.take(), "no visor, exit jousting, exit trot, exit riding, dismount");
}

#[test]
fn stop_leaves_the_regions_that_a_redirection_opens() {
    let mut knight = Knight { state: State::new(knight::Falling).into(), log: Log::default() };
    Machine::stop(&mut knight, &mut ());
    assert_eq!(knight.log.take(), "no visor, exit falling, no visor, exit trot, exit riding, dismount");
}

#[test]
fn conditions_need_updates_but_write_nothing() {
    let work = |trap: Trap| (trap.needs_update(), Hosted::update_writes(&trap));
    assert_eq!(work(trap_in(trap::Broken)), (false, false));
    assert_eq!(work(trap_in(trap::Waiting)), (true, false));
    assert_eq!(work(trap_in(trap::Sprung)), (true, true));
    assert_eq!(work(trap_in(trap::Resetting)), (true, true));
}

#[test]
fn a_family_knows_its_class_and_the_subclasses() {
    let (armed, gleaming) = (Family::of::<trap::Armed>(), Family::of::<spiked::Gleaming>());
    assert!(armed.belongs_to::<Trap>() && armed.belongs_to::<Trap<Spiked>>() && !armed.belongs_to::<Knight>());
    assert!(gleaming.belongs_to::<Trap<Spiked>>() && !gleaming.belongs_to::<Trap>());

    assert!(armed.contains(&State::<Trap<Spiked>>::new(spiked::Gleaming)));
    assert!(!armed.contains(&State::<Trap>::new(trap::Broken)));
    // `Mounted` has the same number in its class.
    assert!(!armed.contains(&knight().state));
    assert!(Family::of::<knight::Gait>().contains(&knight().state));
}
