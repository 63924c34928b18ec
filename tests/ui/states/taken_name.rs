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

    #[state(initial)]
    impl Closed for Door {}
    #[state]
    impl DoorState for Door { //~
        fn enter(&mut self) {}
    }
    #[state]
    impl Door for Door {} //~
    #[state]
    impl DoorClass for Door {}
}

fn main() {}
