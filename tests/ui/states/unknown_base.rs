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
    impl Closed for Door {}
    #[state]
    impl Opened for Door {
        pub fn knock(&mut self) {}
    }
    #[state(extends = Opend)] //~
    impl Jammed for Door {
        fn knock(&mut self) {
            super.knock();
            super::<Opened>.knock();
            self.goto(Closed);
        }
    }
    #[state(extends = Elsewhere)] //~
    impl Gone for Door {}
}

fn main() {
    let _ = |mut door: Door| (door.goto(door::Jammed), door.knock(), door::DoorState::Jammed);
}
