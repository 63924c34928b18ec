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

    pub struct Closed(pub u8);
    #[state(initial)]
    impl Closed for Door {}
}

fn main() {
    let _ = State::<Door>::default(); //~
}
