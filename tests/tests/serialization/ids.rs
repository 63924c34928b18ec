use std::collections::BTreeMap;

use statekit::{State, Stateful};

use crate::classes::bot::BotState;
use crate::formats::{ALL, assert_loads_as, assert_refused};

#[test]
fn an_id_is_its_name_in_every_format() {
    for id in BotState::ALL {
        assert_loads_as(&ALL, id, &id.name().to_owned());
        assert_loads_as(&ALL, &id.name(), id);
    }
}

#[test]
fn an_id_can_be_a_key() {
    let costs = BTreeMap::from([(BotState::Idle, 1), (BotState::Charging, 2)]);
    assert_loads_as(&ALL, &costs, &costs);
}

#[test]
fn an_alias_loads_as_its_state() {
    assert_loads_as(&ALL, &"Rushing", &BotState::Charging);
}

#[test]
fn an_unknown_name_lists_the_valid_ones() {
    assert_refused::<BotState>(&"idle", "`Bot` has no state `idle`; expected one of `Idle`, `Aiming`, `Charging`");
    assert_refused::<BotState>(&"Combat", "the state `Combat` of `Bot` is abstract");
    assert_refused::<BotState>(&"é".repeat(500), "é…`; expected one of");
}

#[test]
fn an_index_is_not_an_id() {
    assert!(ALL.iter().all(|format| format.carry::<BotState>(&1).is_err()));
}

#[derive(Stateful, Default)]
pub struct Lamp {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod lamp {
    use super::*;

    #[state]
    impl Lit for Lamp {}
}

#[test]
fn the_implicit_state_is_saved_as_null() {
    let state = Lamp::default().state;
    assert_eq!((state.name(), serde_json::to_string(&state).unwrap().as_str()), ("Lamp", "\"Null\""));
    assert_loads_as(&ALL, &state, &state);
    assert_loads_as(&ALL, &"Null", &lamp::LampState::Null);
}
