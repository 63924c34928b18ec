//! `forget` from inside a family, and the history of a state that is not abstract.

use crate::support::reloaded;

#[derive(statekit::Stateful, Default)]
pub struct Ship {
    #[state]
    state: statekit::State<Self>,
}

#[statekit::states]
mod ship {
    use super::*;

    #[state(initial)]
    impl Docked for Ship {}

    #[state(history = deep)]
    impl Flying for Ship {}

    #[state(extends = Flying)]
    impl Boosting for Ship {}

    #[state(extends = Flying)]
    impl Braking for Ship {}
}

use ship::ShipState::{self, *};

/// Where a ship that is boosting comes back to, if it docks after this.
fn comes_back_to(then: fn(&mut Ship)) -> ShipState {
    let mut ship = Ship::default();
    ship.goto(Boosting);
    then(&mut ship);
    ship.state = reloaded(&ship.state);
    ship.goto(Docked);
    ship.state = reloaded(&ship.state);
    ship.goto(Flying);
    ship.state.id()
}

#[test]
fn deep_history_brings_back_the_very_state_only_from_outside() {
    assert_eq!(comes_back_to(|_| {}), Boosting);
    assert_eq!(comes_back_to(|ship| ship.goto(Flying)), Flying);
}

#[test]
fn forget_from_inside_holds_until_the_family_next_moves() {
    assert_eq!(comes_back_to(|ship| ship.state.forget::<ship::Flying>()), Flying);
    let forgets_and_moves = |ship: &mut Ship| {
        ship.state.forget::<ship::Flying>();
        ship.goto(Braking);
    };
    assert_eq!(comes_back_to(forgets_and_moves), Braking);
}
