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
    impl self::Opened for Door {} //~
}

fn main() {
    let _ = door::Opened;
}
