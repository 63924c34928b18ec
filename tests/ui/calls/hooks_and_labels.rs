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
        #[label]
        async fn begin(&mut self, _: f32) {}
    }
    #[state(extends = Closed)]
    impl Locked for Door {
        fn enter(&mut self, from: Option<statekit::Id<Self>>) {
            super.enter(from); //~
            super.exit(); //~
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            super.begin(dt); //~
        }
    }
}

fn main() {}
