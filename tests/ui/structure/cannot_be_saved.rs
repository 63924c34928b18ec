use statekit::save::SaveGame;
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {}
}

fn main() {
    let _ = |door: Door| SaveGame::new().capture("cellar", [&door as &dyn statekit::save::Saved]); //~
}
