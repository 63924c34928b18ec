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
        #[transition(too = Closed)] //~
        fn is_kicked(&self) -> bool { true }
        #[label(first)] //~
        async fn begin(&mut self, _: f32) {}
    }
}

fn main() {}
