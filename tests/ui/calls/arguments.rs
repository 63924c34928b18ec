use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod door {
    use super::*;

    impl Door {
        pub fn knock(&mut self, _times: u32, _is_loud: bool) {}
        pub fn ring(&mut self) {}
    }
    #[state(initial)]
    impl Closed for Door {
        fn knock(&mut self, times: u32, _: bool) {
            global.knock(times); //~
            global.ring(times); //~
            global.knock("twice", true); //~
            global.knock(1 as Second<u8, u32>, true);
        }
    }
}

type Second<A, B> = <(A, B) as Pair>::Second;
pub trait Pair { type Second; }
impl<A, B> Pair for (A, B) { type Second = B; }

fn main() {}
