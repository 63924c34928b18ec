use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Guard {
    #[id]
    pub id: String,
    #[state]
    pub state: State<Self>,
}

#[statekit::states]
mod guard {
    use super::*;

    #[derive(Default, PartialEq, Serialize, Deserialize)]
    pub struct Alert {
        pub target: u32,
    }

    #[derive(PartialEq, Serialize, Deserialize)]
    pub struct Chase {
        pub speed: f32,
    }

    #[state(initial)]
    impl Idle for Guard {}

    #[state]
    impl Asleep for Guard {}

    #[state]
    impl Alert for Guard {}

    #[state(extends = Alert, after(8.0, Idle))]
    impl Chase for Guard {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(4.0).await;
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum States {
    /// Half are a name, a quarter have data, and a quarter also have a timer and a script in the middle of a sleep.
    Mixed,
    /// All are a name, so that what a save adds for each object weighs most.
    Names,
}

/// The guards come in an order that has nothing to do with their ids, so a save has to sort them.
pub fn guards(count: u32, states: States) -> Vec<Guard> {
    let guard = |number: u32| {
        let alert = guard::Alert { target: number };
        let state = match (states, number % 4) {
            (States::Mixed, 0) => State::new(alert),
            (States::Mixed, 1) => State::new((alert, guard::Chase { speed: number as f32 / 7.0 })),
            (_, 2) => State::new(guard::Asleep),
            _ => State::default(),
        };
        let mut guard = Guard { id: format!("guard-{}", number.wrapping_mul(2_654_435_761)), state };
        (0..3).for_each(|_| guard.update(1.0 / 60.0));
        guard
    };
    (0..count).map(guard).collect()
}
