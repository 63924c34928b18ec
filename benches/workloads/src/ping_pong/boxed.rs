use super::{Bouncing, Tally};

/// The states have no size, so boxing one does not allocate.
trait State {
    fn enter(&self, tally: &mut Tally);
    fn exit(&self, tally: &mut Tally);
    fn hit(&self) -> Box<dyn State>;
}

struct A;
struct B;

impl State for A {
    fn enter(&self, tally: &mut Tally) {
        tally.enter(0);
    }
    fn exit(&self, tally: &mut Tally) {
        tally.exit(0);
    }
    fn hit(&self) -> Box<dyn State> {
        Box::new(B)
    }
}

impl State for B {
    fn enter(&self, tally: &mut Tally) {
        tally.enter(1);
    }
    fn exit(&self, tally: &mut Tally) {
        tally.exit(1);
    }
    fn hit(&self) -> Box<dyn State> {
        Box::new(A)
    }
}

pub struct Ball {
    state: Box<dyn State>,
    tally: Tally,
}

impl Bouncing for Ball {
    fn serve() -> Self {
        let mut tally = Tally::default();
        A.enter(&mut tally);
        Self { state: Box::new(A), tally }
    }

    #[inline]
    fn bounce(&mut self) {
        self.state.exit(&mut self.tally);
        self.state = self.state.hit();
        self.state.enter(&mut self.tally);
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
