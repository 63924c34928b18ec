use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub width: f32,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        #[label]
        async fn begin(&mut self, _: f32) {
            for width in 0.0..3.0 { //~
                sleep(1.0).await;
                self.width = width;
            }
        }
        #[label]
        async fn widen(&mut self, _: f32) {
            for width in self.width..self.width { //~
                sleep(1.0).await;
                self.width = width;
            }
        }
    }
}

fn main() {}
