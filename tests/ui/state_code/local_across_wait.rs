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
        #[label]
        async fn begin(&mut self, dt: f32) {
            let before = self.creaks;
            let dt = dt * 2.0;
            sleep(1.0).await;
            self.creaks = before; //~
            self.creaks += before;
            println!("{dt}"); //~
        }
        #[label]
        async fn in_argument(&mut self, _: f32) {
            let length = 2.0;
            until(length > 0.0).await; //~
        }
        #[label]
        async fn in_loop(&mut self, _: f32) {
            let mut rounds = 0;
            while rounds < 3 { //~
                sleep(1.0).await;
                rounds += 1;
            }
        }
        #[label]
        async fn in_pattern(&mut self, _: f32) {
            if let Some(half) = self.creaks.checked_div(2) {
                until(self.creaks > 9).await;
                self.creaks = half; //~
            }
        }
    }
}

fn main() {}
