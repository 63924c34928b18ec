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
        #[latent]
        fn listen(&mut self, _: f32) { //~
            next_update().await;
        }
        #[latent]
        async fn creak(&mut self, times: u32) -> u32 { //~
            next_update().await;
            times
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.listen(dt).await;
            self.creak(1).await;
        }
    }
}

fn main() {}
