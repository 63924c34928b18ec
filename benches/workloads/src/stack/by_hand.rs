use super::{Body, Guarding, PATROL_TIME, PATROLLING, REST_TIME, RESTING, SEARCH_TIME, SEARCHING, STUN_TIME, STUNNED};

#[derive(Clone, Copy)]
enum State {
    Patrolling,
    Resting,
    Searching { place: i32 },
    Stunned,
}

#[derive(Clone, Copy)]
struct Frame {
    state: State,
    elapsed: f64,
}

pub struct Guard {
    current: Frame,
    paused: [Frame; 2],
    depth: u8,
    body: Body,
}

impl Guard {
    #[inline]
    fn enter(&mut self, state: State) {
        self.current = Frame { state, elapsed: 0.0 };
        match state {
            State::Patrolling => {
                self.body.tally.enter(PATROLLING);
                self.body.set_off();
            }
            State::Resting => self.body.tally.enter(RESTING),
            State::Searching { .. } => {
                self.body.tally.enter(SEARCHING);
                self.body.set_off();
            }
            State::Stunned => self.body.tally.enter(STUNNED),
        }
    }

    #[inline]
    fn exit(&mut self, state: State) {
        match state {
            State::Patrolling => {
                self.body.tally.exit(PATROLLING);
                self.body.halt();
            }
            State::Resting => self.body.tally.exit(RESTING),
            State::Searching { .. } => {
                self.body.tally.exit(SEARCHING);
                self.body.halt();
            }
            State::Stunned => self.body.tally.exit(STUNNED),
        }
    }

    #[inline]
    fn replace(&mut self, state: State) {
        self.exit(self.current.state);
        self.enter(state);
    }

    #[inline]
    fn push(&mut self, state: State) {
        if let State::Patrolling | State::Searching { .. } = self.current.state {
            self.body.halt();
        }
        self.paused[usize::from(self.depth)] = self.current;
        self.depth += 1;
        self.enter(state);
    }

    #[inline]
    fn pop(&mut self) {
        self.exit(self.current.state);
        self.depth -= 1;
        self.current = self.paused[usize::from(self.depth)];
        if let State::Patrolling | State::Searching { .. } = self.current.state {
            self.body.set_off();
        }
    }

    fn start_over(&mut self) {
        self.exit(self.current.state);
        while self.depth > 0 {
            self.depth -= 1;
            self.exit(self.paused[usize::from(self.depth)].state);
        }
        self.enter(State::Patrolling);
    }
}

impl Guarding for Guard {
    fn spawn(body: Body) -> Self {
        let frame = Frame { state: State::Patrolling, elapsed: 0.0 };
        let mut guard = Self { current: frame, paused: [frame; 2], depth: 0, body };
        guard.enter(State::Patrolling);
        guard
    }

    #[inline]
    fn noise(&mut self, heard: i32) {
        match &mut self.current.state {
            State::Patrolling | State::Resting => self.push(State::Searching { place: heard }),
            State::Searching { place } => *place = heard,
            State::Stunned => {}
        }
    }

    #[inline]
    fn blow(&mut self, damage: u32) {
        if self.body.wound(damage) {
            self.start_over();
        } else if let State::Stunned = self.current.state {
            self.replace(State::Stunned);
        } else {
            self.push(State::Stunned);
        }
    }

    #[inline]
    fn tick(&mut self, dt: f32) {
        self.current.elapsed += f64::from(dt);
        let Frame { state, elapsed } = self.current;
        match state {
            State::Patrolling if elapsed >= PATROL_TIME.into() => self.replace(State::Resting),
            State::Resting if elapsed >= REST_TIME.into() => self.replace(State::Patrolling),
            State::Searching { .. } if elapsed >= SEARCH_TIME.into() => self.pop(),
            State::Stunned if elapsed >= STUN_TIME.into() => self.pop(),
            _ => {}
        }
        match self.current.state {
            State::Patrolling => self.body.patrol(),
            State::Resting => self.body.rest(),
            State::Searching { place } => self.body.approach(place),
            State::Stunned => {}
        }
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
