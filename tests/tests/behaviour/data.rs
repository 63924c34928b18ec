//! State data, family data, `abstract` and `default`.

use statekit::{State, Stateful};

use crate::support::panic_message;

logged!(Knight, position: f32);

/// Neither `Clone` nor `Default`.
pub struct Lance(Box<u32>);

#[statekit::states]
mod knight {
    use super::*;

    #[derive(Default)]
    pub struct Combat {
        pub target: u32,
    }
    pub struct Mounted(pub Lance);
    #[derive(Default)]
    pub struct Charging {
        pub speed: f32,
    }

    impl Knight {
        fn exit(&mut self) {
            self.log.say("exit");
        }
    }

    #[state(initial)]
    impl Resting for Knight {}

    #[state(abstract, default = Circling)]
    impl Combat for Knight {
        fn enter_family(&mut self) {
            self.log.say(format!("draw on {}", self.state.data::<Combat>().target));
        }
    }

    #[state(abstract, extends = Combat)]
    impl OnFoot for Knight {}

    #[state(extends = OnFoot)]
    impl Circling for Knight {}

    #[state(extends = Combat)]
    impl Mounted for Knight {}

    #[state(extends = Mounted)]
    impl Charging for Knight {
        pub fn ride(&mut self) {
            let Charging { speed } = self.state.data_mut();
            self.position += *speed;
            *speed += 1.0;
        }
    }
}

use knight::*;

fn charging() -> Knight {
    let state = State::new((Combat { target: 7 }, Mounted(Lance(Box::new(3))), Charging { speed: 2.0 }));
    Knight { state, ..Knight::default() }
}

fn live(knight: &Knight) -> (Option<u32>, Option<u32>, Option<f32>) {
    let state = knight.state();
    (
        state.get().map(|Combat { target }| *target),
        state.get().map(|Mounted(lance)| *lance.0),
        state.get().map(|Charging { speed }| *speed),
    )
}

#[test]
fn data_borrows_the_state_field_alone() {
    let mut knight = charging();
    knight.ride();
    knight.ride();
    knight.state.get_mut::<Combat>().unwrap().target += 1;
    assert_eq!((knight.position, live(&knight)), (5.0, (Some(8), Some(3), Some(4.0))));
}

#[test]
fn data_lives_exactly_as_long_as_its_family() {
    let mut knight = charging();
    knight.goto(KnightState::Mounted);
    assert_eq!(live(&knight), (Some(7), Some(3), None));
    knight.goto(KnightState::Charging);
    assert_eq!(live(&knight), (Some(7), Some(3), Some(0.0)));
    knight.goto(Circling);
    assert_eq!(live(&knight), (Some(7), None, None));
    knight.goto(Resting);
    assert_eq!(live(&knight), (None, None, None));
    knight.goto(Circling);
    assert_eq!(live(&knight), (Some(0), None, None));
}

#[test]
fn entering_the_current_state_renews_its_own_data_only() {
    let mut knight = charging();
    knight.goto(KnightState::Charging);
    assert_eq!(live(&knight), (Some(7), Some(3), Some(0.0)));
}

#[test]
fn data_supplied_for_a_family_that_stays_replaces_the_old_and_runs_no_hook() {
    let mut knight = charging();
    knight.goto((Combat { target: 9 }, Charging { speed: 1.0 }));
    assert_eq!((live(&knight), knight.log.take()), ((Some(9), Some(3), Some(1.0)), "exit".into()));
}

#[test]
fn an_abstract_state_enters_its_default() {
    let mut knight = Knight::default();
    knight.goto(Combat { target: 4 });
    assert_eq!((knight.state.id(), knight.log.take()), (KnightState::Circling, "exit, draw on 4".into()));
    assert!(knight.state.is::<OnFoot>() && knight.state.is::<Combat>() && !knight.state.is::<Mounted>());
}

#[test]
fn missing_data_panics_before_any_hook() {
    let mut knight = Knight::default();
    let by_value = panic_message(|| knight.goto(Charging { speed: 1.0 }));
    let by_id = panic_message(|| knight.goto(KnightState::Mounted));
    let when_made = panic_message(|| State::<Knight>::new(KnightState::Charging));
    assert!([by_value, by_id, when_made].iter().all(|message| message.contains("`Mounted`")));
    assert_eq!((knight.state.name(), knight.log.take().as_str()), ("Resting", ""));
}

#[test]
fn live_data_without_a_default_does_not_survive_its_own_state_being_entered_again() {
    let mut knight = charging();
    knight.goto(KnightState::Mounted);
    assert!(panic_message(|| knight.goto(KnightState::Mounted)).contains("Mounted"));
    assert_eq!(live(&knight), (Some(7), Some(3), None));
}

#[test]
fn reading_dead_data_names_both_states() {
    let mut knight = Knight::default();
    let shared = panic_message(|| knight.state.data::<Combat>().target);
    let exclusive = panic_message(|| knight.state.data_mut::<Combat>().target);
    assert!(shared.contains("Combat") && shared.contains("Resting") && shared == exclusive, "{shared}");
}

#[derive(Stateful, Default, Clone, Debug, PartialEq)]
pub struct Kettle {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod kettle {
    use super::*;

    #[derive(Default, Clone, Debug, PartialEq)]
    pub struct Heating {
        pub degrees: u8,
    }

    #[state(initial, after(2.0, Boiled))]
    impl Heating for Kettle {}

    #[state]
    impl Boiled for Kettle {}
}

#[test]
fn clones_compare_and_print_data_and_timers() {
    let mut kettle = Kettle::default();
    kettle.state.data_mut::<kettle::Heating>().degrees = 40;
    assert_ne!(kettle, Kettle::default());
    assert!(format!("{kettle:?}").contains("Heating { degrees: 40 }"));

    let cold = kettle.clone();
    kettle.update(1.0);
    assert_ne!(kettle, cold);
    let mut copy = kettle.clone();
    assert_eq!(copy, kettle);
    copy.update(1.0);
    assert_eq!(copy.state.name(), "Boiled");
}
