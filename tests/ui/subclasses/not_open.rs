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
}

pub struct Gate;

#[statekit::states(extends = door)] //~
pub mod gate {
    use super::*;

    #[state]
    impl Raised for Door<Gate> {}
}

fn main() {
    let _ = gate::Raised;
}
