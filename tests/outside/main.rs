//! The program that `.ci/steps/install` builds outside the repository, with statekit as its only dependency.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
struct Alarm {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod alarm {
    use super::*;

    #[state(initial)]
    impl Ringing for Alarm {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(2.0).await;
            self.goto(Snoozing);
        }
    }

    #[state(after(1.0, Ringing))]
    impl Snoozing for Alarm {}
}

fn main() {
    let mut alarm = Alarm::default();
    alarm.start();
    let states = [1.0; 4].map(|dt| {
        alarm.update(dt);
        alarm.state.name()
    });
    println!("{}", states.join(", "));
}
