use super::{Bouncing, Tally};

rust_fsm::state_machine! {
    rally(A)

    A(Hit) => B [Ping],
    B(Hit) => A [Pong],
}

pub struct Ball {
    rally: rally::StateMachine,
    tally: Tally,
}

impl Bouncing for Ball {
    fn serve() -> Self {
        let mut tally = Tally::default();
        tally.enter(0);
        Self { rally: rally::StateMachine::new(), tally }
    }

    #[inline]
    fn bounce(&mut self) {
        let (from, to) = match self.rally.consume(&rally::Input::Hit) {
            Ok(Some(rally::Output::Ping)) => (0, 1),
            Ok(Some(rally::Output::Pong)) => (1, 0),
            _ => return,
        };
        self.tally.exit(from);
        self.tally.enter(to);
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
