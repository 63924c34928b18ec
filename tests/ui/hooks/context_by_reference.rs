use statekit::{State, Stateful};

pub struct World;

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

#[statekit::states(context = &mut World)] //~
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        fn enter(&mut self, _: &mut World) {}
        fn exit(&mut self, _: &mut World) {}
    }
}

fn main() {
    let _ = |mut door: Door| door.start(&mut World);
}
