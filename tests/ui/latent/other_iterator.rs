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
        async fn begin(&mut self, _: f32) {
            for creak in self.creaks.clone() { //~
                println!("{creak}");
                sleep(1.0).await;
            }
        }
    }
}

fn main() {}
