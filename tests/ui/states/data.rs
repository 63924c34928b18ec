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
    pub struct Holding<T>(pub T); //~
    #[state]
    impl Holding for Door {}
    #[state(default_data)] //~
    impl Opened for Door {}
    pub struct Jammed; //~
    #[state(default_data)]
    impl Jammed for Door {}
}

fn main() {}
