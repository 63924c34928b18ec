use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Radio {
    #[state]
    state: State<Self>,
}

#[statekit::states(id(derive(serde::Serialize)))] //~
mod radio {
    use super::*;

    #[state(initial, history = shallow)] //~
    impl Off for Radio {}

    #[state(abstract, history = deep)] //~
    impl On for Radio {}

    #[state(abstract, default = Jazz, history = full)] //~
    impl Music for Radio {}

    #[state(extends = Music)]
    impl Jazz for Radio {}
}

fn main() {}
