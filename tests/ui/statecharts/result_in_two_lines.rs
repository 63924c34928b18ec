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
    impl Patrol for Guard {
        pub fn noise(&self) -> u32 {
            1
        }
    }

    impl Guard {
        pub fn noise(&self) -> u32 {
            0
        }
    }

    #[state(region, default = Holstered)]
    impl Weapon for Guard {}

    #[state(extends = Weapon)]
    impl Holstered for Guard {
        fn noise(&self) -> u32 { //~
            2
        }
    }
}

fn main() {}
