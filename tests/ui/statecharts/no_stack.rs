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
        #[transition(push = Stunned)] //~
        fn is_hit(&self) -> bool {
            true
        }
    }

    #[state(after(2.0, pop))] //~
    impl Stunned for Guard {}
}

fn main() {}
