#![deny(warnings)]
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
        #[must_use]
        pub fn is_shut(&self) -> bool { true }
        #[deprecated = "ring instead"]
        pub fn knock(&mut self) {}
    }
    #[state(initial)]
    impl Closed for Door {
        fn is_shut(&self) -> bool {
            let spare = 1; //~
            false
        }
        fn knock(&mut self) {}
        #[label]
        async fn begin(&mut self, dt: f32) { //~
            sleep(1.0).await;
        }
    }
}

fn main() {
    let _ = |mut door: Door| {
        door.is_shut(); //~
        door.knock(); //~
    };
}
