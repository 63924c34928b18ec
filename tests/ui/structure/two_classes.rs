use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

pub struct Window {
    pub panes: u32,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {}
    #[state]
    impl Opened for Window { //~
        fn enter(&mut self) {
            self.panes += 1;
        }
    }
}

fn main() {}
