use statekit::{State, Stateful};

#[derive(Stateful)]
#[stateful(krate = statekit)] //~
pub struct Door {
    #[state]
    state: State<Self>,
    #[id]
    id: Vec<u8>, //~
    #[id] //~
    pub name: String,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {}
}

fn main() {}
