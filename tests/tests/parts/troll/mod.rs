//! One class in three files, each with names of its own.

mod combat;
mod movement;

use statekit::{State, Stateful};

use crate::support::Log;

#[derive(Default)]
pub struct Cave {
    pub echoes: u8,
}

#[derive(Stateful, Default)]
pub struct Troll {
    #[state]
    pub state: State<Self>,
    pub log: Log,
}

#[statekit::states(context = Cave, parts(combat::combat, movement::movement))]
#[allow(clippy::module_inception)]
pub mod troll {
    use super::*;

    /// The parts have constants of this name too.
    const SECONDS: f32 = 100.0;

    #[derive(Default, Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Idle {
        yawns: u8,
    }

    impl Troll {
        fn say(&self, line: impl ToString) {
            self.log.say(line);
        }
        pub fn gait(&self) -> String {
            "stands".into()
        }
    }

    #[state(initial, after(SECONDS, Walking))]
    impl Idle for Self {
        pub fn provoke(&mut self, cx: &mut Cave) {
            self.roar(cx);
            self.goto(Melee { blows: 2 }, cx);
        }
    }
}
