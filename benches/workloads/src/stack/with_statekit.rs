use statekit::{State, Stateful};

use super::{Body, Guarding, PATROL_TIME, PATROLLING, REST_TIME, RESTING, SEARCH_TIME, SEARCHING, STUN_TIME, STUNNED};

#[derive(Stateful)]
pub struct Guard {
    #[state]
    state: State<Self>,
    body: Body,
}

#[statekit::states(stack = 2)]
mod guard {
    use super::*;

    pub struct Searching {
        place: i32,
    }

    impl Guard {
        pub fn hear(&mut self, place: i32) {
            self.push_state(Searching { place });
        }
        pub fn take_hit(&mut self, damage: u32) {
            if self.body.wound(damage) {
                self.goto(Patrolling);
            } else {
                self.push_state(Stunned);
            }
        }
    }

    #[state(initial, after(PATROL_TIME, Resting))]
    impl Patrolling for Guard {
        fn enter(&mut self) {
            self.body.tally.enter(PATROLLING);
            self.body.set_off();
        }
        fn exit(&mut self) {
            self.body.tally.exit(PATROLLING);
            self.body.halt();
        }
        fn pause(&mut self) {
            self.body.halt();
        }
        fn resume(&mut self) {
            self.body.set_off();
        }
        fn update(&mut self, _: f32) {
            self.body.patrol();
        }
    }

    #[state(after(REST_TIME, Patrolling))]
    impl Resting for Guard {
        fn enter(&mut self) {
            self.body.tally.enter(RESTING);
        }
        fn exit(&mut self) {
            self.body.tally.exit(RESTING);
        }
        fn update(&mut self, _: f32) {
            self.body.rest();
        }
    }

    #[state(after(SEARCH_TIME, pop))]
    impl Searching for Guard {
        fn enter(&mut self) {
            self.body.tally.enter(SEARCHING);
            self.body.set_off();
        }
        fn exit(&mut self) {
            self.body.tally.exit(SEARCHING);
            self.body.halt();
        }
        fn pause(&mut self) {
            self.body.halt();
        }
        fn resume(&mut self) {
            self.body.set_off();
        }
        fn update(&mut self, _: f32) {
            self.body.approach(self.state.data::<Searching>().place);
        }
        fn hear(&mut self, place: i32) {
            self.state.data_mut::<Searching>().place = place;
        }
    }

    #[state(after(STUN_TIME, pop), ignores(hear))]
    impl Stunned for Guard {
        fn enter(&mut self) {
            self.body.tally.enter(STUNNED);
        }
        fn exit(&mut self) {
            self.body.tally.exit(STUNNED);
        }
    }
}

impl Guarding for Guard {
    fn spawn(body: Body) -> Self {
        let mut guard = Self { state: State::default(), body };
        guard.start();
        guard
    }

    #[inline]
    fn noise(&mut self, place: i32) {
        self.hear(place);
    }

    #[inline]
    fn blow(&mut self, damage: u32) {
        self.take_hit(damage);
    }

    #[inline]
    fn tick(&mut self, dt: f32) {
        self.update(dt);
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
