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
        pub fn knock(&mut self) {}
    }
    #[state(initial)]
    impl Closed for Door {
        #[label]
        fn begin(&mut self, _: f32) { //~
            jump!(rest);
        }
        #[label]
        async fn rest(&mut self, _: f32, _: f32) { //~
            sleep(1.0).await;
        }
        #[label]
        async fn knock(&mut self, _: f32) {} //~
        #[label]
        async fn enter(&mut self, _: f32) {} //~
        #[label]
        #[transition(to = Closed)] //~
        async fn both(&mut self, _: f32) {}
    }
    #[state]
    impl Opened for Door {
        fn rest(&mut self, _: f32) {} //~
    }
}

fn main() {}
