use super::body::{Body, Point, World};
use super::{BUSHES, Foraging, LONGEST_WALK};
use crate::time::Clock;

enum Step {
    Start,
    Walking { bush: u8, berries: u32, goal: Point, clock: Clock },
    Picking { bush: u8, berries: u32, pause: f32, clock: Clock },
}

pub struct Forager {
    step: Step,
    body: Body,
}

impl Forager {
    #[inline]
    fn tick(&mut self, dt: f32, world: &World) {
        match self.step {
            Step::Start => self.set_out(0, 0, 0.0, dt, world),
            Step::Walking { bush, berries, goal, ref mut clock } => {
                if self.body.steer(goal, dt, world) {
                    self.arrive(bush, berries);
                } else if let Some(overshoot) = clock.advance(dt, LONGEST_WALK) {
                    self.go_on(bush, berries, overshoot, dt, world);
                }
            }
            Step::Picking { bush, berries, pause, ref mut clock } => {
                if let Some(overshoot) = clock.advance(dt, pause) {
                    let berries = berries + self.body.pick(pause, world);
                    self.go_on(bush, berries, overshoot, dt, world);
                }
            }
        }
    }

    #[inline]
    fn go_on(&mut self, bush: u8, berries: u32, overshoot: f64, dt: f32, world: &World) {
        if bush + 1 < BUSHES {
            self.set_out(bush + 1, berries, overshoot, dt, world);
        } else {
            self.body.eat(berries, world);
            self.set_out(0, 0, overshoot, dt, world);
        }
    }

    #[inline]
    fn set_out(&mut self, bush: u8, berries: u32, overshoot: f64, dt: f32, world: &World) {
        let goal = self.body.choose_bush();
        if self.body.steer(goal, dt, world) {
            self.arrive(bush, berries);
        } else {
            self.step = Step::Walking { bush, berries, goal, clock: Clock::start(overshoot, LONGEST_WALK) };
        }
    }

    #[inline]
    fn arrive(&mut self, bush: u8, berries: u32) {
        let pause = self.body.choose_pause();
        self.step = Step::Picking { bush, berries, pause, clock: Clock::start(0.0, pause) };
    }
}

impl Foraging for Forager {
    fn spawn(body: Body) -> Self {
        Self { step: Step::Start, body }
    }

    #[inline]
    fn tick_all(foragers: &mut [Self], dt: f32, world: World) {
        for forager in foragers {
            forager.tick(dt, &world);
        }
    }

    fn body(&self) -> Body {
        self.body
    }
}
