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
        async fn say<T: ToString>(&mut self, line: T, _: f32) { //~
            drop(line);
            next_update().await;
        }
        #[latent]
        async fn listen(&self, _: f32) { //~
            next_update().await;
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.say("creak", dt).await;
            self.listen(dt).await;
        }
    }
}

fn main() {}
