//! Each mistake in giving up on a call, and a place that would have to be found before one.

#[derive(statekit::Stateful, Default)]
struct Guard {
    #[state]
    state: statekit::State<Self>,
    turn: usize,
}

use std::time::Duration;

#[statekit::states]
mod guard {
    use super::*;

    #[state(initial)]
    impl Patrol for Guard {
        #[latent]
        async fn lap(&mut self, _: f32) -> Duration {
            Duration::ZERO
        }

        #[label]
        async fn begin(&mut self, dt: f32) {
            self.lap(dt).within(1.0).within(2.0).await; //~
            self.lap(dt).unless().await; //~
            self.lap(dt).unless(self.turn).await; //~
            self.lap(dt).within(true).await; //~
            let mut times: [Duration; 2] = Default::default();
            times[self.turn] += self.lap(dt).await; //~
        }
    }
}

fn main() {}
