//! The first two classes of three-class Deep. Each adds states, and versions to the states that it inherits.

use statekit::{State, Stateful};

use crate::Tally;

#[derive(Stateful, Default)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    pub state: State<Self>,
    pub tally: Tally,
    pub kind: K,
}

#[derive(Default)]
pub struct Soldier<K = ()> {
    pub kind: K,
}

include!(concat!(env!("OUT_DIR"), "/parents.rs"));
