use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Troll {
    #[state]
    state: State<Self>,
}

#[derive(Stateful)]
pub struct Ogre {
    #[state]
    state: State<Self>,
}

#[derive(Stateful)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    state: State<Self>,
    kind: K,
}

#[statekit::part]
pub mod burning {
    #[state]
    impl Burning for Self {}
}

#[statekit::part(of = troll)]
pub mod combat {
    #[state]
    impl Melee for Self {}
}

#[statekit::states(parts(
    combat,
    burning,
    self::combat, //~
    burning, //~
))]
pub mod troll {
    impl super::Troll {}
}

#[statekit::states(parts(combat))] //~
pub mod ogre {
    impl super::Ogre {}
}

#[statekit::states(open, parts(burning))]
pub mod pawn {
    impl<K> super::Pawn<K> {}
}

pub struct Brute;

#[statekit::states(extends = pawn, parts(burning))] //~
pub mod brute {
    impl super::Pawn<super::Brute> {}
}

fn main() {}
