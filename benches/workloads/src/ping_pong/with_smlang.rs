use super::{Bouncing, Tally};

smlang::statemachine! {
    transitions: {
        *Left + Hit = Right,
        Right + Hit = Left,
    }
}

impl StateMachineContext for Tally {
    fn on_entry_left(&mut self) {
        self.enter(0);
    }
    fn on_exit_left(&mut self) {
        self.exit(0);
    }
    fn on_entry_right(&mut self) {
        self.enter(1);
    }
    fn on_exit_right(&mut self) {
        self.exit(1);
    }
}

pub type Ball = StateMachine<Tally>;

impl Bouncing for Ball {
    fn serve() -> Self {
        let mut tally = Tally::default();
        tally.on_entry_left();
        Self::new(tally)
    }

    #[inline]
    fn bounce(&mut self) {
        _ = self.process_event(Events::Hit);
    }

    fn tally(&self) -> &Tally {
        self.context()
    }
}
