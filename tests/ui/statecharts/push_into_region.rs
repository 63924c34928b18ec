use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Guard {
    #[state]
    state: State<Self>,
}

#[statekit::states(stack = 1)]
mod guard {
    use super::*;

    #[state(initial, after(1.0, push = Holstered))] //~
    impl Patrol for Guard {
        pub fn rest(&mut self) {
            self.push_state(Holstered); //~
        }
    }

    #[state(region, default = Holstered)]
    impl Weapon for Guard {}

    #[state(extends = Weapon)]
    impl Holstered for Guard {}
}

fn main() {}
