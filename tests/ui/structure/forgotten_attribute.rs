use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

pub trait Hinged {
    const WIDEST: door::DoorState = door::DoorState::Closed;
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial, after(1.0, Ajar))]
    impl Closed for Door {
        pub fn push(&mut self) {
            self.goto(Opened);
            self.goto(<Self as Hinged>::WIDEST);
        }
        async fn begin(&mut self, _: f32) { //~
            sleep(1.0).await;
        }
    }
    impl Opened for Door { //~
        fn push(&mut self) {}
    }
    impl Ajar for Door {} //~
    impl Shut for Door {} //~
    impl Broken for Door { //~
        pub fn mend(&mut self) {}
    }
    impl Waiting for Door { //~
        #[label]
        async fn begin(&mut self, _: f32) { jump!(begin) }
    }
    #[state(extends = Shut)]
    impl Locked for Door {
        async fn begin(&mut self, _: f32) { //~
            jump!(begin);
        }
    }
    impl Hinged for Door {}
}

fn main() {}
