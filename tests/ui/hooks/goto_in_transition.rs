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

    impl Door {
        fn changed(&mut self, _: DoorState, _: DoorState) {
            self.goto(Closed); //~
        }
    }
    #[state(initial)]
    impl Closed for Door {
        fn enter_family(&mut self) {
            self.goto(Closed); //~
        }
        fn exit_family(&mut self) {
            self.goto(Closed); //~
        }
    }
}

fn main() {}
