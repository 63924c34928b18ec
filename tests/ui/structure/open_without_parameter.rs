use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

#[statekit::states(open)] //~
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {}
}

fn main() {}
