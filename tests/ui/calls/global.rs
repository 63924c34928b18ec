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
        pub fn knock(&mut self) {
            global.knock(); //~
        }
        pub fn count(&mut self) -> u32 {
            let global = 3_u32; //~
            global.pow(2) + global
        }
        pub fn add(&mut self, global: u32) { //~
            self.creaks += global;
        }
    }
}

fn main() {}
