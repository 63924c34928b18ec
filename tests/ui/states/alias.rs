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
    #[state(alias = "Closed")] //~
    impl Opened for Door {}
    #[state(alias = "Stuck", alias = "Wedged")]
    impl Jammed for Door {}
    #[state(alias = "Stuck")] //~
    impl Broken for Door {}
}

fn main() {}
