use statekit::{State, Stateful};

pub struct Key;

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states]
pub mod door {
    pub const HINGES: u8 = 2;
    pub struct Opened(pub u8);

    impl Door {
        pub fn unlock(&mut self, _key: Key) {}
    }
    #[state(initial)]
    impl Closed for Door {} //~
    #[state]
    impl Opened for Door {}
}

fn main() {
    let _ = |mut door: Door| door.unlock(Key);
}
