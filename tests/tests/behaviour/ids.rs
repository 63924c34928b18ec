//! The id enum.

use std::collections::{BTreeSet, HashSet};

use statekit::{Id, State, StateId, Stateful};

#[derive(Stateful, Default)]
pub struct Gate {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod gate {
    use super::*;

    #[state(extends = Passable, alias = "Ajar")]
    impl Wide for Gate {}

    #[state(abstract)]
    impl Passable for Gate {}

    #[state]
    impl Barred for Gate {}
}

use gate::{Barred, GateState, Passable};

#[test]
fn all_lists_the_states_that_can_be_entered_in_order() {
    assert_eq!(GateState::ALL, [GateState::Null, GateState::Wide, GateState::Barred]);
    assert!(GateState::ALL.iter().collect::<BTreeSet<_>>().into_iter().eq(GateState::ALL));
    assert_eq!(GateState::ALL.iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn names_print_and_parse() {
    for (&id, name) in GateState::ALL.iter().zip(["Null", "Wide", "Barred"]) {
        assert_eq!([id.name(), &id.to_string(), &format!("{id:?}")], [name; 3]);
        assert_eq!(name.parse(), Ok(id));
    }
    assert_eq!("Ajar".parse(), Ok(GateState::Wide));
    assert_eq!(format!("{:>6}|", GateState::Wide), "  Wide|");
}

#[test]
fn an_unknown_name_lists_the_valid_ones() {
    for name in ["wide", "", "Passable", "Gate"] {
        let message = name.parse::<GateState>().unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("Wide") && message.contains("Barred"), "{message}");
    }
}

#[test]
fn is_covers_the_family() {
    assert!(GateState::Wide.is::<Passable>() && GateState::Barred.is::<Barred>());
    assert!(!GateState::Barred.is::<Passable>() && !GateState::Null.is::<Passable>());
}

#[test]
fn null_is_an_ordinary_id_that_goes_by_the_name_of_the_class() {
    let mut gate = Gate::default();
    assert_eq!((gate.state.id(), gate.state.name()), (GateState::Null, "Gate"));
    gate.goto(Barred);
    assert_eq!(gate.state.name(), "Barred");
    gate.goto(GateState::Null);
    assert_eq!(gate.state.name(), "Gate");
}

#[test]
fn generic_code_reaches_the_ids_of_any_class() {
    fn others<C: Stateful>(object: &C) -> Vec<&'static str> {
        Id::<C>::ALL.iter().filter(|&&id| id != object.state().id()).map(|id| id.name()).collect()
    }
    assert_eq!(others(&Gate::default()), ["Wide", "Barred"]);
}
