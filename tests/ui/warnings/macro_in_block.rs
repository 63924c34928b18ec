#![deny(deprecated)]
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: Vec<u32>,
}

macro_rules! knocker {
    () => {
        pub fn knock(&mut self) {}
    };
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        knocker!(); //~
    }
}

fn main() {}
