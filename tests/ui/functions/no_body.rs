use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(abstract)]
    impl Shut for Door {
        pub fn knock(&mut self, times: u32) -> bool; //~
    }
    #[state(initial, extends = Shut)]
    impl Locked for Door {
        fn knock(&mut self, times: u32) -> bool { times > 2 }
    }
}

fn main() {
    let _ = |mut door: Door| door.knock(1);
}
