use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

#[statekit::states(opne, lookup = unreal, context, derive(Clone))] //~
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {}
}

fn main() {}
