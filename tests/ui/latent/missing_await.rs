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
        async fn swing(&mut self, _: f32) -> bool {
            until(self.creaks.is_empty()).within(1.0).await
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.swing(dt); //~
            if self.swing(dt) {} //~
            sleep(1.0); //~
            until(true).within(1.0); //~
        }
    }
}

fn main() {}
