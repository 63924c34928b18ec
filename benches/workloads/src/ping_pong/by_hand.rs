use super::{Bouncing, Tally};

enum State {
    A,
    B,
}

pub struct Ball {
    state: State,
    tally: Tally,
}

impl Bouncing for Ball {
    fn serve() -> Self {
        let mut tally = Tally::default();
        tally.enter(0);
        Self { state: State::A, tally }
    }

    #[inline]
    fn bounce(&mut self) {
        match self.state {
            State::A => {
                self.tally.exit(0);
                self.state = State::B;
                self.tally.enter(1);
            }
            State::B => {
                self.tally.exit(1);
                self.state = State::A;
                self.tally.enter(0);
            }
        }
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
