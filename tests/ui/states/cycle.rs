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
    #[state(extends = Stuck)]
    impl Opened for Door {}
    #[state(extends = Opened)]
    impl Jammed for Door {}
    #[state(extends = Jammed)] //~
    impl Stuck for Door {}
    #[state(extends = Vain)] //~
    impl Vain for Door {}
}

fn main() {}
