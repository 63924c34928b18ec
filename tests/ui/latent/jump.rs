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
        async fn swing(&mut self, _: f32) {
            jump!(begin); //~
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.swing(dt).await;
        }
    }
}

fn main() {}
