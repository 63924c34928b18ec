use statekit::{State, Stateful};

pub struct Door {
    pub state: State<Self>,
}

#[statekit::states]
pub mod door {
    use super::*;

    impl Door {
        pub fn knock(&self) {}
    }
    #[state(initial)]
    impl Closed for Door { //~
        fn knock(&self) {}
    }
}

#[derive(Stateful)]
pub struct Lamp {
    #[state]
    state: lamp::LampState,
}

#[statekit::states]
pub mod lamp {
    #[state(initial)]
    impl Off for super::Lamp {} //~
}

fn main() {}
