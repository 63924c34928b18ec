use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Guard {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod guard {
    use super::*;

    #[state(initial)]
    impl Patrol for Guard {}

    #[state(region, default = Holstered, extends = Weapon)] //~
    impl Weapon for Guard {}

    #[state(extends = Weapon)]
    impl Holstered for Guard {}
}

fn main() {}
