use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>, //~
    pub creaks: u32,
}

fn main() {}
