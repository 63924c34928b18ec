#![deny(deprecated)]
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Guard {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod guard {
    use super::*;

    #[state(initial)]
    impl Patrol for Guard {
        pub fn stun(&mut self) {
            self.push_state(Stunned); //~
            self.push_state(7);
            self.replace_state(Stunned);
        }

        #[label]
        async fn begin(&mut self, _: f32) {
            self.push_state(Stunned); //~
        }
    }

    #[state]
    impl Stunned for Guard {}

    impl Guard {
        fn replace_state(&mut self, _: Stunned) {}
    }
}

impl Guard {
    fn push_state<T>(&mut self, _: T) {}
}

fn main() {}
