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

    #[state(abstract, initial)] //~
    impl Closed for Door {}
}

fn main() {}
