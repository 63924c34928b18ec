use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: Vec<u32>,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        #[timer]
        fn slam(&mut self) {}
    }

    #[state]
    impl Opened for Door {
        #[timer]
        fn slam(&mut self) {} //~
    }
}

fn main() {}
