use statekit::{State, Stateful};

use super::{AIMING, CHARGING, Fighting, ROAMING, Tally};

#[derive(Stateful, Default)]
pub struct Knight {
    #[state]
    state: State<Self>,
    tally: Tally,
}

#[statekit::states]
mod knight {
    use super::*;

    pub struct Combat {
        target: u32,
    }

    #[derive(Default)]
    pub struct Aiming {
        aim: u32,
    }

    pub struct Charging {
        speed: u32,
    }

    #[state(initial)]
    impl Roaming for Knight {
        fn enter(&mut self) {
            self.tally.enter(ROAMING);
        }
        fn exit(&mut self) {
            self.tally.exit(ROAMING);
        }
        pub fn think(&mut self, roll: u32) {
            if roll < 64 {
                self.goto(Combat { target: roll });
            } else {
                self.tally.mix(roll);
            }
        }
    }

    #[state(abstract, default = Aiming)]
    impl Combat for Knight {
        fn exit_family(&mut self) {
            self.tally.mix(self.state.data::<Combat>().target);
        }
    }

    #[state(extends = Combat)]
    impl Aiming for Knight {
        fn enter(&mut self) {
            self.tally.enter(AIMING);
        }
        fn exit(&mut self) {
            self.tally.exit(AIMING);
        }
        fn think(&mut self, roll: u32) {
            let Aiming { aim } = self.state.data_mut();
            *aim += roll;
            if *aim > 400 {
                self.goto(Charging { speed: roll });
            }
        }
    }

    #[state(extends = Combat)]
    impl Charging for Knight {
        fn enter(&mut self) {
            self.tally.enter(CHARGING);
        }
        fn exit(&mut self) {
            self.tally.exit(CHARGING);
        }
        fn think(&mut self, roll: u32) {
            if roll < 32 {
                self.goto(Roaming);
            } else if roll < 64 {
                self.goto(Aiming::default());
            } else {
                self.tally.mix(self.state.data::<Combat>().target + self.state.data::<Charging>().speed);
            }
        }
    }
}

impl Fighting for Knight {
    fn spawn() -> Self {
        let mut knight = Self::default();
        knight.start();
        knight
    }

    #[inline]
    fn react(&mut self, roll: u32) {
        self.think(roll);
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
