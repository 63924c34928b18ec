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
        pub fn knock(&mut self) {}
        #[latent]
        async fn listen(&mut self, _: f32) {
            next_update().await;
        }
        #[label]
        async fn rest(&mut self, _: f32) {}
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.listen(dt).await;
            self.litsen(dt).await; //~
            global.litsen(dt).await; //~
            self.rest(dt).await; //~
            self.knock().await; //~
            self.listen(dt).within(2.0).await;
            sleep(1.0).within(2.0).await; //~
        }
    }
}

fn main() {}
