//! A class whose short versions become the arms of a `match`.

use statekit::{State, Stateful};

/// Has many positions.
#[derive(Stateful, Debug)]
pub struct Dial {
    #[state]
    state: State<Self>,
    turns: u32,
}

#[statekit::states]
pub mod dial {
    use super::Dial;

    impl Dial {
        /// Turns it.
        pub fn turn(&mut self, _by: u32, _hand: &str) {}
        /// Shows something.
        #[must_use]
        pub fn show<T: Copy + Into<u32>>(&self, it: T) -> u32 {
            it.into()
        }
    }

    #[state]
    impl One for Dial {
        fn turn(&mut self, by: u32, _: &str) {
            self.turns += by;
        }
        fn update(&mut self, _dt: f32) {}
    }

    #[state]
    impl Two for Dial {
        fn turn(&mut self, by: u32, _: &str) {
            self.turns += by;
        }
        fn update(&mut self, _dt: f32) {}
    }

    #[state]
    impl Three for Dial {
        fn turn(&mut self, _by: u32, _: &str) {
            self.goto(One);
        }
        fn update(&mut self, _dt: f32) {}
    }

    #[state]
    impl Four for Dial {
        fn turn(&mut self, mut by: u32, _: &str) {
            by += 1;
            self.turns = by;
        }
        fn update(&mut self, _dt: f32) {}
    }

    #[state]
    impl Five for Dial {
        fn turn(&mut self, _: u32, _: &str) {
            self.turns = 0;
        }
        fn update(&mut self, _dt: f32) {}
    }

    #[state]
    impl Six for Dial {
        fn turn(&mut self, by: u32, _: &str) {
            if by > 0 {
                return;
            }
            self.turns = 1;
        }
        fn update(&mut self, _dt: f32) {}
    }

    #[state]
    impl Seven for Dial {
        fn turn(&mut self, _: u32, _: &str) {}
        fn update(&mut self, _dt: f32) {}
    }

    #[state]
    impl Eight for Dial {
        fn show<T: Into<u32>>(&self, it: T) -> u32 {
            it.into() + self.turns
        }
        #[allow(unused_variables)]
        fn turn(&mut self, by: u32, hand: &str) {}
        fn update(&mut self, _: f32) {}
    }
}
