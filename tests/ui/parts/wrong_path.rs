use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Troll {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod troll {
    impl super::Troll {}
}

#[statekit::part(of = trol)] //~
pub mod combat {
    #[state]
    impl Melee for Self {}
}

fn main() {}
