//! A class in parts.

use statekit::{State, Stateful};

/// A kettle.
#[derive(Stateful, Debug, Default)]
pub struct Kettle {
    #[state]
    state: State<Self>,
    degrees: u8,
}

/// Its states.
#[statekit::states(stack = 1, parts(heating, descaling))]
pub mod kettle {
    use super::Kettle;

    /// It is off.
    #[state(initial)]
    impl Cold for Kettle {}
}

/// How it heats.
#[statekit::part(of = kettle)]
pub mod heating {
    const ROUNDS: u8 = 3;
    const SECONDS: f32 = 10.0;

    #[derive(Debug, Default)]
    struct Heating {
        rounds: u8,
    }

    impl Self {
        /// Switches it on.
        pub fn press(&mut self) {
            self.goto(Heating::default());
        }

        fn warm(&mut self) {
            self.degrees += 30;
        }
    }

    /// It is on.
    #[state(after(SECONDS * 4.0, Cold))]
    impl Heating for Self {
        #[label]
        async fn begin(&mut self) {
            for _ in 0..ROUNDS {
                sleep(SECONDS).await;
                self.warm();
                self.state.data_mut::<Heating>().rounds += 1;
            }
        }
    }
}

/// For anything that has `degrees`.
#[statekit::part]
pub mod descaling {
    use core::num::NonZeroU8;

    const SECONDS: f32 = 60.0;

    fn cooled(degrees: u8, by: NonZeroU8) -> u8 {
        degrees / by
    }

    impl Self {
        /// Pours in vinegar.
        pub fn descale(&mut self, cups: NonZeroU8) {
            self.degrees = cooled(self.degrees, cups);
            self.push_state(Soaking);
        }
    }

    /// It is full of vinegar.
    #[state(after(SECONDS, pop), ignores(descale))]
    impl Soaking for Self {}
}
