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
        async fn say(&mut self, line: &str, _: f32) {
            sleep(1.0).await;
            println!("{}", line); //~
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.say("creak", dt).await;
        }
    }
}

fn main() {}
