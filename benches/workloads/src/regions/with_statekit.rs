use statekit::{State, Stateful};

use super::{
    ALARMING, ALERT, Body, CALM, FIRING, Input, MAGAZINE, PANIC, PANICKED, READY, RELOADING, SPRINTING, STANDING,
    Soldiering, WALKING,
};

#[derive(Stateful)]
pub struct Soldier {
    #[state]
    state: State<Self>,
    body: Body,
}

#[statekit::states(context = Input)]
mod soldier {
    use super::*;

    #[state(initial, history = deep)]
    impl Alive for Soldier {
        pub fn take_hit(&mut self, damage: u32, input: &mut Input) {
            if self.body.wound(damage) {
                self.goto(Downed, input);
            }
        }
    }

    #[state]
    impl Downed for Soldier {
        pub fn revive(&mut self, input: &mut Input) {
            self.body.patch_up();
            self.goto(Alive, input);
        }
    }

    #[state(region, within = Alive, default = Standing)]
    impl Legs for Soldier {}

    #[state(extends = Legs)]
    impl Standing for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.legs.enter(STANDING);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.legs.exit(STANDING);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if input.stick != 0 {
                self.goto(Walking, input);
            } else {
                self.body.catch_breath();
            }
        }
    }

    #[state(extends = Legs)]
    impl Walking for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.legs.enter(WALKING);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.legs.exit(WALKING);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if input.stick == 0 {
                self.goto(Standing, input);
            } else if self.body.can_sprint(*input) {
                self.goto(Sprinting, input);
            } else {
                self.body.walk(*input);
            }
        }
    }

    #[state(extends = Legs)]
    impl Sprinting for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.legs.enter(SPRINTING);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.legs.exit(SPRINTING);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if self.body.must_slow_down(*input) {
                self.goto(Walking, input);
            } else {
                self.body.sprint(*input);
            }
        }
        fn take_hit(&mut self, _: u32, input: &mut Input) {
            self.goto(Standing, input);
        }
    }

    #[state(region, within = Alive, default = Ready)]
    impl Weapon for Soldier {}

    #[state(extends = Weapon)]
    impl Ready for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.weapon.enter(READY);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.weapon.exit(READY);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if self.body.ammo == 0 {
                self.goto(Reloading, input);
            } else if input.trigger {
                self.goto(Firing, input);
            } else {
                self.body.steady();
            }
        }
    }

    #[state(extends = Weapon)]
    impl Firing for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.weapon.enter(FIRING);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.weapon.exit(FIRING);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if !input.trigger || self.body.ammo == 0 {
                self.goto(Ready, input);
            } else {
                self.body.fire();
            }
        }
    }

    #[state(extends = Weapon)]
    impl Reloading for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.weapon.enter(RELOADING);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.weapon.exit(RELOADING);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if self.body.ammo == MAGAZINE {
                self.goto(Ready, input);
            } else {
                self.body.load();
            }
        }
        fn take_hit(&mut self, _: u32, input: &mut Input) {
            self.goto(Ready, input);
        }
    }

    #[state(region, within = Alive, default = Calm)]
    impl Mood for Soldier {}

    #[state(extends = Mood)]
    impl Calm for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.mood.enter(CALM);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.mood.exit(CALM);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if input.threat > ALARMING {
                self.goto(Alert, input);
            } else {
                self.body.heal();
            }
        }
        fn take_hit(&mut self, _: u32, input: &mut Input) {
            self.goto(Alert, input);
        }
    }

    #[state(extends = Mood)]
    impl Alert for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.mood.enter(ALERT);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.mood.exit(ALERT);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if self.body.fear > PANIC {
                self.goto(Panicked, input);
            } else if self.body.fear == 0 {
                self.goto(Calm, input);
            } else {
                self.body.watch(*input);
            }
        }
        fn take_hit(&mut self, _: u32, input: &mut Input) {
            self.goto(Panicked, input);
        }
    }

    #[state(extends = Mood)]
    impl Panicked for Soldier {
        fn enter(&mut self, _: &mut Input) {
            self.body.mood.enter(PANICKED);
        }
        fn exit(&mut self, _: &mut Input) {
            self.body.mood.exit(PANICKED);
        }
        fn update(&mut self, _: f32, input: &mut Input) {
            if self.body.fear < PANIC / 2 {
                self.goto(Alert, input);
            } else {
                self.body.cower();
            }
        }
    }
}

impl Soldiering for Soldier {
    fn spawn(body: Body) -> Self {
        let mut soldier = Self { state: State::default(), body };
        soldier.start(&mut Input::default());
        soldier
    }

    #[inline]
    fn hit(&mut self, damage: u32) {
        self.take_hit(damage, &mut Input::default());
    }

    #[inline]
    fn medic(&mut self) {
        self.revive(&mut Input::default());
    }

    #[inline]
    fn tick(&mut self, mut input: Input) {
        self.update(1.0, &mut input);
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
