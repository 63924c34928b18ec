use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Door {
    #[state]
    state: State<Self>,
    pub creaks: u32,
}

#[statekit::states]
pub mod door {
    use super::*;

    #[state(initial)]
    impl Closed for Door {
        pub fn knock(&mut self) {
            sleep(1.0).await; //~
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            for _ in [1, 2] { //~
                sleep(1.0).await;
            }
            let _later = || sleep(1.0).await; //~
            drop(until(true).await); //~
            sleep().await; //~
            until(true, false).await; //~
            sleep(1.0); //~
            self.creaks = std::future::ready(1).await; //~
        }
    }
}

fn main() {}
