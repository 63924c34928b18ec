use statekit::{State, Stateful};

use super::{Bouncing, Tally};

#[derive(Stateful, Default)]
pub struct Ball {
    #[state]
    state: State<Self>,
    tally: Tally,
}

#[statekit::states]
mod ball {
    use super::*;

    #[state(initial)]
    impl A for Ball {
        fn enter(&mut self) {
            self.tally.enter(0);
        }
        fn exit(&mut self) {
            self.tally.exit(0);
        }
        pub fn hit(&mut self) {
            self.goto(B);
        }
    }

    #[state]
    impl B for Ball {
        fn enter(&mut self) {
            self.tally.enter(1);
        }
        fn exit(&mut self) {
            self.tally.exit(1);
        }
        fn hit(&mut self) {
            self.goto(A);
        }
    }
}

impl Bouncing for Ball {
    fn serve() -> Self {
        let mut ball = Self::default();
        ball.start();
        ball
    }

    #[inline]
    fn bounce(&mut self) {
        self.hit();
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
