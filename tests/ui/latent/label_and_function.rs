use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: Vec<u32>,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        #[label]
        async fn swing(&mut self, _: f32) {}
        pub fn swing(&mut self) {} //~
        pub fn rest(&mut self) {}
        #[label]
        async fn rest(&mut self, _: f32) {} //~
        #[label]
        async fn begin(&mut self, _: f32) {
            self.rest();
            restart!(swing);
            jump!(rest);
        }
    }
}

fn main() {}
