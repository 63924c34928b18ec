use super::{AIMING, CHARGING, Fighting, ROAMING, Tally};

enum State {
    Roaming,
    Aiming { target: u32, aim: u32 },
    Charging { target: u32, speed: u32 },
}

pub struct Knight {
    state: State,
    tally: Tally,
}

impl Fighting for Knight {
    fn spawn() -> Self {
        let mut tally = Tally::default();
        tally.enter(ROAMING);
        Self { state: State::Roaming, tally }
    }

    #[inline]
    fn react(&mut self, roll: u32) {
        let tally = &mut self.tally;
        match self.state {
            State::Roaming if roll < 64 => {
                tally.exit(ROAMING);
                self.state = State::Aiming { target: roll, aim: 0 };
                tally.enter(AIMING);
            }
            State::Roaming => tally.mix(roll),
            State::Aiming { target, ref mut aim } => {
                *aim += roll;
                if *aim > 400 {
                    tally.exit(AIMING);
                    self.state = State::Charging { target, speed: roll };
                    tally.enter(CHARGING);
                }
            }
            State::Charging { target, .. } if roll < 32 => {
                tally.exit(CHARGING);
                tally.mix(target);
                self.state = State::Roaming;
                tally.enter(ROAMING);
            }
            State::Charging { target, .. } if roll < 64 => {
                tally.exit(CHARGING);
                self.state = State::Aiming { target, aim: 0 };
                tally.enter(AIMING);
            }
            State::Charging { target, speed } => tally.mix(target + speed),
        }
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
