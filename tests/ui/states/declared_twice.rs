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
    impl Closed for Door {
        pub fn knock(&mut self) {}
    }
    #[state]
    impl Opened for Door {}
    #[state(initial)]
    impl Closed for Door { //~
        pub fn knock(&mut self) {}
        pub fn kick(&mut self) {}
    }
}

fn main() {
    let _ = |mut door: Door| (door.knock(), door.kick());
}
