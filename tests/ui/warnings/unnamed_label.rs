#![deny(deprecated)]
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: Vec<u32>,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        #[label]
        async fn rest(&mut self, _: f32) {} //~
    }
}

#[derive(Stateful)]
pub struct Gate {
    #[state]
    state: State<Self>,
}

#[statekit::states(authored)]
pub mod gate {
    #[state(initial)]
    impl Closed for super::Gate {
        #[label]
        async fn named_by_a_table(&mut self) {}
    }
}

fn main() {}
