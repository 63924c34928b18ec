//! With this many versions, the short ones become arms of a `match`.
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Dial {
    #[state]
    state: State<Self>,
    pub turns: u32,
}

#[statekit::states]
pub mod dial {
    use super::*;

    impl Dial {
        #[allow(unused_variables)]
        pub fn turn(&mut self, by: u32) {}
        pub fn press(&mut self) {}
    }
    #[state(initial)]
    impl A for Dial {
        fn turn(&mut self, by: u32) { self.turns = by > 1 } //~
        fn press(&mut self) { self.turns + 1 } //~
    }
    #[state] impl B for Dial { fn turn(&mut self, by: u32) { by } fn press(&mut self) {} } //~
    #[state] impl C for Dial { fn turn(&mut self, _: u32) { self.turns = by } fn press(&mut self) {} } //~
    #[state] impl D for Dial { fn turn(&mut self, _: u32) { return 1; } fn press(&mut self) {} } //~
    #[state] impl E for Dial { fn turn(&mut self, _: u32) {} fn press(&mut self) { self.turns.checked_add(1)?; } } //~
    #[state] impl F for Dial { fn turn(&mut self, _: u32) {} fn press(&mut self) {} }
    #[state] impl G for Dial { fn turn(&mut self, _: u32) {} fn press(&mut self) {} }
}

fn main() {}
