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
        fn enter_family(&mut self) {} //~
        fn changed(&mut self, _: DoorState) {}
    }
    #[state(initial)]
    impl A for Door {
        fn enter(&self) {} //~
        fn exit(&mut self) -> bool { true } //~
        fn update(&mut self) {}
        fn changed(&mut self, _: DoorState, _: DoorState) {} //~
        fn exit_family(&mut self, _: DoorState) {} //~
    }
    #[state(extends = A)]
    impl B for Door {
        fn enter(&mut self, _: DoorState) { //~
            super.enter();
        }
        fn exit<T>(&mut self) { //~
            super.exit();
        }
        fn update(&mut self, _: f64) {} //~
        fn enter_family() {} //~
        async fn exit_family(&mut self) {} //~
    }
    #[state]
    impl C for Door {
        fn enter(&mut self, _: &mut String) {} //~
        fn exit(&mut self, _: DoorState, _: DoorState) {} //~
        fn update(self, _: f32) {} //~
    }
}

fn main() {}
