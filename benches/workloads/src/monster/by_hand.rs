use super::body::{Body, World};
use super::*;
use crate::time::Clock;

/// The states and the waits of their scripts, in one enum.
#[derive(Clone, Copy)]
enum Step {
    SettingOut,
    Walking { post: f32, clock: Clock },
    Looking(Clock),
    Closing { prey: f32, clock: Clock },
    WindingUp { blow: u8, clock: Clock },
    Recovering(Clock),
    Listening { has_heard: bool, clock: Clock },
}

pub struct Ogre {
    step: Step,
    /// While it runs, the step stands still.
    stun: Option<Clock>,
    healing: Clock,
    is_enraged: bool,
    body: Body,
}

impl Ogre {
    #[inline]
    fn switch(&mut self, from: u32, to: u32) {
        self.body.deeds.exit(from);
        self.body.animate(to);
    }

    #[inline]
    fn cool(&mut self) {
        if self.is_enraged && self.body.cool() {
            self.is_enraged = false;
            self.body.deeds.exit(ENRAGED);
        }
    }

    #[inline]
    fn set_out(&mut self, overshoot: f64, dt: f32) {
        let post = self.body.choose_post();
        self.step = match self.body.step_toward(post, dt) {
            true => Step::Looking(Clock::start(0.0, LOOK_AROUND)),
            false => Step::Walking { post, clock: Clock::start(overshoot, LONGEST_WALK) },
        };
    }

    #[inline]
    fn close_in(&mut self, dt: f32, world: &World) {
        self.step = match self.body.step_toward(world.player, dt) {
            true => Step::WindingUp { blow: 0, clock: Clock::start(0.0, WIND_UP) },
            false => Step::Closing { prey: world.player, clock: Clock::start(0.0, LONGEST_WALK) },
        };
    }

    #[inline]
    fn act(&mut self, dt: f32, world: &World) {
        let body = &mut self.body;
        let mut walk = |goal, clock: &mut Clock| {
            if body.step_toward(goal, dt) { Some(0.0) } else { clock.advance(dt, LONGEST_WALK) }
        };
        match &mut self.step {
            Step::SettingOut => self.set_out(0.0, dt),
            Step::Walking { post, clock } => {
                if let Some(overshoot) = walk(*post, clock) {
                    self.step = Step::Looking(Clock::start(overshoot, LOOK_AROUND));
                }
            }
            Step::Looking(clock) => {
                if let Some(overshoot) = clock.advance(dt, LOOK_AROUND) {
                    self.set_out(overshoot, dt);
                }
            }
            Step::Closing { prey, clock } => {
                if let Some(overshoot) = walk(*prey, clock) {
                    self.step = Step::WindingUp { blow: 0, clock: Clock::start(overshoot, WIND_UP) };
                }
            }
            Step::WindingUp { blow, clock } => {
                if let Some(overshoot) = clock.advance(dt, WIND_UP) {
                    self.body.strike(world);
                    self.step = match *blow + 1 {
                        BLOWS => Step::Recovering(Clock::start(overshoot, RECOVERY)),
                        blow => Step::WindingUp { blow, clock: Clock::start(overshoot, WIND_UP) },
                    };
                }
            }
            Step::Recovering(clock) => {
                if let Some(overshoot) = clock.advance(dt, RECOVERY) {
                    self.step = Step::Listening { has_heard: false, clock: Clock::start(overshoot, PATIENCE) };
                }
            }
            Step::Listening { has_heard: true, .. } => self.close_in(dt, world),
            Step::Listening { clock, .. } => {
                if clock.advance(dt, PATIENCE).is_some() {
                    self.switch(HUNTING, PATROLLING);
                    self.step = Step::SettingOut;
                }
            }
        }
    }
}

impl Haunting for Ogre {
    fn spawn(mut body: Body, _: &mut World) -> Self {
        body.animate(PATROLLING);
        Self { step: Step::SettingOut, stun: None, healing: Clock::start(0.0, HEALING), is_enraged: false, body }
    }

    #[inline]
    fn noise(&mut self, _: &mut World) {
        if let Step::Listening { has_heard, .. } = &mut self.step {
            *has_heard = true;
        }
    }

    #[inline]
    fn blow(&mut self, damage: u32, _: &mut World) {
        if !self.is_enraged {
            self.body.provoke(damage);
            self.is_enraged = true;
            self.body.animate(ENRAGED);
        }
        self.body.wound(damage);
        if damage >= HEAVY && self.stun.is_none() {
            self.stun = Some(Clock::start(0.0, STUN));
            self.body.animate(STUNNED);
        }
    }

    #[inline]
    fn tick(&mut self, dt: f32, world: &mut World) {
        if let Some(overshoot) = self.healing.advance(dt, HEALING) {
            self.healing = Clock::start(overshoot, HEALING);
            self.body.heal();
        }
        if let Some(clock) = &mut self.stun {
            if clock.advance(dt, STUN).is_some() {
                self.stun = None;
                self.body.deeds.exit(STUNNED);
                self.cool();
                return self.act(dt, world);
            }
            return self.cool();
        }
        if matches!(self.step, Step::SettingOut | Step::Walking { .. } | Step::Looking(_)) && self.body.sees(world) {
            self.switch(PATROLLING, HUNTING);
            self.cool();
            return self.close_in(dt, world);
        }
        self.cool();
        self.act(dt, world);
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
