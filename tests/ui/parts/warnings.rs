#![deny(warnings)]

use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Troll {
    #[state]
    state: State<Self>,
}

#[statekit::states(parts(combat))]
pub mod troll {
    #[state(initial)]
    impl Idle for super::Troll {
        fn enter(&mut self) { self.goto(at!(Melee, strike)) }
    }
}

#[statekit::part(of = troll)]
pub mod combat {
    use std::iter::once; //~

    #[state]
    impl Melee for Self {
        fn enter(&mut self) {
            let blows = 1; //~
        }
        #[label]
        async fn strike(&mut self) {}
        #[label]
        async fn parry(&mut self) {} //~
    }
}

fn main() {}
