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
        async fn listen(&mut self, _: f32) -> Option<u32> {
            next_update().await;
            Some(1)
        }
        #[latent]
        async fn count(&mut self, _: f32) -> u32 { //~
            next_update().await;
            1;
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            if self.listen(dt).await {} //~
            let _heard: bool = self.count(dt).await; //~
            let _passed: f32 = next_update().await; //~
            self.listen(dt).await?; //~
        }
    }
}

fn main() {}
