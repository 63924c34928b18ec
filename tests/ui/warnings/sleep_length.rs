#![deny(deprecated)]
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: Vec<u32>,
}

fn random() -> f32 {
    0.5
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(1.0 + random()).await; //~
            #[allow(deprecated)]
            sleep(random()).await;
            sleep(self.pause()).await;
        }
        fn pause(&self) -> f32 {
            1.0
        }
    }
}

fn main() {}
