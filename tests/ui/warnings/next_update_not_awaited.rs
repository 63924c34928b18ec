#![deny(deprecated)]
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
}

fn next_update() {}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        #[label]
        async fn begin(&mut self, _: f32) {
            next_update(); //~
            #[allow(deprecated)]
            next_update();
            next_update().await;
        }
    }
}

fn main() {}
