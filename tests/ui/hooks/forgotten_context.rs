use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

pub struct World;

#[statekit::states(context = World)]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        fn enter(&mut self) {}
        fn exit(&mut self, _: DoorState) {}
        fn update(&mut self, _: f32, _: &World) {} //~
        #[transition(to = Closed)]
        fn is_kicked(&self) -> bool { true }
        #[label]
        async fn begin(&mut self, _: f32) {}
        pub fn slam(&mut self) {
            self.goto(Closed); //~
        }
    }
}

fn main() {}
