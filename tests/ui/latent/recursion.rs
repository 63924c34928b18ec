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
        #[latent]
        async fn swing(&mut self, dt: f32) { //~
            self.swing_back(dt).await;
        }
        #[latent]
        async fn swing_back(&mut self, dt: f32) {
            self.swing(dt).await;
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.swing(dt).await;
        }
    }
}

fn main() {}
