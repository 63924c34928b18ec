use super::{
    ALARMING, ALERT, Body, CALM, FIRING, Input, MAGAZINE, PANIC, PANICKED, READY, RELOADING, SPRINTING, STANDING,
    Soldiering, WALKING,
};

#[derive(Clone, Copy)]
enum Legs {
    Standing = STANDING as isize,
    Walking = WALKING as isize,
    Sprinting = SPRINTING as isize,
}

#[derive(Clone, Copy)]
enum Weapon {
    Ready = READY as isize,
    Firing = FIRING as isize,
    Reloading = RELOADING as isize,
}

#[derive(Clone, Copy)]
enum Mood {
    Calm = CALM as isize,
    Alert = ALERT as isize,
    Panicked = PANICKED as isize,
}

/// While the soldier is down, the three fields are the history.
pub struct Soldier {
    is_alive: bool,
    legs: Legs,
    weapon: Weapon,
    mood: Mood,
    body: Body,
}

impl Soldier {
    #[inline]
    fn set_legs(&mut self, legs: Legs) {
        self.body.legs.exit(self.legs as u32);
        self.legs = legs;
        self.body.legs.enter(legs as u32);
    }

    #[inline]
    fn set_weapon(&mut self, weapon: Weapon) {
        self.body.weapon.exit(self.weapon as u32);
        self.weapon = weapon;
        self.body.weapon.enter(weapon as u32);
    }

    #[inline]
    fn set_mood(&mut self, mood: Mood) {
        self.body.mood.exit(self.mood as u32);
        self.mood = mood;
        self.body.mood.enter(mood as u32);
    }

    #[inline]
    fn rise(&mut self) {
        self.is_alive = true;
        self.body.legs.enter(self.legs as u32);
        self.body.weapon.enter(self.weapon as u32);
        self.body.mood.enter(self.mood as u32);
    }

    #[inline]
    fn fall(&mut self) {
        self.body.mood.exit(self.mood as u32);
        self.body.weapon.exit(self.weapon as u32);
        self.body.legs.exit(self.legs as u32);
        self.is_alive = false;
    }
}

impl Soldiering for Soldier {
    fn spawn(body: Body) -> Self {
        let mut soldier = Self { is_alive: false, legs: Legs::Standing, weapon: Weapon::Ready, mood: Mood::Calm, body };
        soldier.rise();
        soldier
    }

    #[inline]
    fn hit(&mut self, damage: u32) {
        if !self.is_alive {
            return;
        }
        if let Legs::Sprinting = self.legs {
            self.set_legs(Legs::Standing);
        }
        if let Weapon::Reloading = self.weapon {
            self.set_weapon(Weapon::Ready);
        }
        match self.mood {
            Mood::Calm => self.set_mood(Mood::Alert),
            Mood::Alert => self.set_mood(Mood::Panicked),
            Mood::Panicked => {}
        }
        if self.body.wound(damage) {
            self.fall();
        }
    }

    #[inline]
    fn medic(&mut self) {
        if !self.is_alive {
            self.body.patch_up();
            self.rise();
        }
    }

    #[inline]
    fn tick(&mut self, input: Input) {
        if !self.is_alive {
            return;
        }
        match self.legs {
            Legs::Standing if input.stick != 0 => self.set_legs(Legs::Walking),
            Legs::Standing => self.body.catch_breath(),
            Legs::Walking if input.stick == 0 => self.set_legs(Legs::Standing),
            Legs::Walking if self.body.can_sprint(input) => self.set_legs(Legs::Sprinting),
            Legs::Walking => self.body.walk(input),
            Legs::Sprinting if self.body.must_slow_down(input) => self.set_legs(Legs::Walking),
            Legs::Sprinting => self.body.sprint(input),
        }
        match self.weapon {
            Weapon::Ready if self.body.ammo == 0 => self.set_weapon(Weapon::Reloading),
            Weapon::Ready if input.trigger => self.set_weapon(Weapon::Firing),
            Weapon::Ready => self.body.steady(),
            Weapon::Firing if !input.trigger || self.body.ammo == 0 => self.set_weapon(Weapon::Ready),
            Weapon::Firing => self.body.fire(),
            Weapon::Reloading if self.body.ammo == MAGAZINE => self.set_weapon(Weapon::Ready),
            Weapon::Reloading => self.body.load(),
        }
        match self.mood {
            Mood::Calm if input.threat > ALARMING => self.set_mood(Mood::Alert),
            Mood::Calm => self.body.heal(),
            Mood::Alert if self.body.fear > PANIC => self.set_mood(Mood::Panicked),
            Mood::Alert if self.body.fear == 0 => self.set_mood(Mood::Calm),
            Mood::Alert => self.body.watch(input),
            Mood::Panicked if self.body.fear < PANIC / 2 => self.set_mood(Mood::Alert),
            Mood::Panicked => self.body.cower(),
        }
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
