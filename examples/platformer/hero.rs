//! A hero who runs, jumps and shoots, and whom a stun or the pause menu freezes.

use statekit::{Id, State, Stateful};

use crate::stage::Stage;

/// How many seconds after running off a ledge a jump still works.
const COYOTE_TIME: f32 = 0.15;
const MAGAZINE: u8 = 2;
const PIT_DEPTH: i32 = 3;

/// Places are whole tiles, so that all of the hero can be hashed.
#[derive(Stateful, Default, Clone, Hash)]
pub struct Hero {
    #[state]
    pub state: State<Self>,
    pub x: i32,
    pub y: i32,
    pub stick: i32,
    shots: u8,
}

// The deepest stack is the menu over a stun over movement.
#[statekit::states(context = Stage, stack = 2)]
mod states {
    use super::*;

    impl Hero {
        pub fn take_hit(&mut self, stage: &mut Stage) {
            self.push_state(Stunned, stage);
        }

        pub fn press_start(&mut self, stage: &mut Stage) {
            self.push_state(Menu, stage);
        }

        fn changed(&mut self, from: Id<Self>, to: Id<Self>, stage: &mut Stage) {
            stage.say(&format!("{from} -> {to}"));
        }
    }

    #[state(abstract, default = Grounded)]
    impl Moving for Hero {
        fn update(&mut self, _: f32, _: &mut Stage) {
            self.x += self.stick;
        }
    }

    #[state(initial, extends = Moving)]
    impl Grounded for Hero {
        pub fn jump(&mut self, stage: &mut Stage) {
            self.goto(Rising, stage);
        }

        #[transition(to = Coyote)]
        fn loses_footing(&self, stage: &Stage) -> bool {
            !stage.has_floor(self.x)
        }
    }

    /// Past the ledge, and not yet falling.
    #[state(extends = Moving, after(COYOTE_TIME, Falling))]
    impl Coyote for Hero {
        fn jump(&mut self, stage: &mut Stage) {
            self.goto(Rising, stage);
        }
    }

    #[state(extends = Moving, after(0.2, Falling))]
    impl Rising for Hero {
        fn update(&mut self, dt: f32, stage: &mut Stage) {
            super.update(dt, stage);
            self.y += 1;
        }
    }

    #[state(extends = Moving)]
    impl Falling for Hero {
        fn update(&mut self, dt: f32, stage: &mut Stage) {
            super.update(dt, stage);
            self.y -= 1;
        }

        #[transition(to = Grounded)]
        fn lands(&self, stage: &Stage) -> bool {
            self.y == 0 && stage.has_floor(self.x)
        }

        #[transition(to = Dead)]
        fn hits_bottom(&self, _: &Stage) -> bool {
            self.y <= -PIT_DEPTH
        }
    }

    #[state(ignores(take_hit))]
    impl Dead for Hero {}

    /// It is hosted by `Moving`, so whatever pauses the legs pauses it too.
    #[state(region, within = Moving, default = Ready)]
    impl Weapon for Hero {}

    #[state(extends = Weapon)]
    impl Ready for Hero {
        pub fn shoot(&mut self, stage: &mut Stage) {
            self.shots += 1;
            if self.shots < MAGAZINE {
                self.goto(Recoiling, stage);
            } else {
                self.goto(Reloading, stage);
            }
        }
    }

    #[state(extends = Weapon, after(0.1, Ready))]
    impl Recoiling for Hero {}

    #[state(extends = Weapon, after(0.5, Ready))]
    impl Reloading for Hero {
        fn pause(&mut self, stage: &mut Stage) {
            stage.say("The reload stops halfway.");
        }

        fn resume(&mut self, stage: &mut Stage) {
            stage.say("The reload goes on.");
        }

        fn exit(&mut self, _: &mut Stage) {
            self.shots = 0;
        }
    }

    #[state(after(0.3, pop))]
    impl Stunned for Hero {}

    /// It opens on the page where it was closed.
    #[state(abstract, default = Map, history = shallow, ignores(take_hit))]
    impl Menu for Hero {
        fn press_start(&mut self, stage: &mut Stage) {
            self.pop_state(stage);
        }
    }

    #[state(extends = Menu)]
    impl Map for Hero {
        pub fn turn_page(&mut self, stage: &mut Stage) {
            // A `goto` would also leave the paused states.
            self.replace_state(Options, stage);
        }
    }

    #[state(extends = Menu)]
    impl Options for Hero {
        fn turn_page(&mut self, stage: &mut Stage) {
            self.replace_state(Map, stage);
        }
    }
}
