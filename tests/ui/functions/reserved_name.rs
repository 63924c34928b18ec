use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

#[statekit::states]
pub mod door {
    use super::*;

    impl Door {
        pub fn goto(&mut self) {} //~
        pub fn start() {} //~
        pub fn state_name(&self) {}
    }
    #[state(initial)]
    impl Closed for Door {
        fn state(&self) {} //~
    }
}

fn main() {}
