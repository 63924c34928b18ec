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
        pub fn knock(&self) {}
    }
    impl Door {
        pub fn knock(&self) {} //~
    }
    #[state(initial)]
    impl Closed for Door {
        pub fn smash(self) {} //~
    }
}

fn main() {}
