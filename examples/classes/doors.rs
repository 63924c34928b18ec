//! A door that takes a crowbar to open, and that does not take it well.

use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

#[derive(Stateful, Default, Serialize, Deserialize)]
pub struct Door {
    #[state]
    pub state: State<Self>,
    times_forced: u32,
}

#[statekit::states]
pub mod door {
    use super::*;

    // Global versions serve every state that has none of its own.
    impl Door {
        pub fn lets_through(&self) -> bool {
            false
        }
    }

    #[state(initial)]
    impl Closed for Door {
        /// Tries the door, and tells what happened.
        pub fn interact(&mut self, crowbar: bool) -> &'static str {
            if !crowbar {
                return "It will not budge.";
            }
            self.times_forced += 1;
            if self.times_forced < 3 {
                self.goto(Opened);
                "It groans and swings open."
            } else {
                self.goto(Jammed);
                "It flies open, and a hinge snaps."
            }
        }
    }

    #[state]
    impl Opened for Door {
        fn lets_through(&self) -> bool {
            true
        }

        fn interact(&mut self, _: bool) -> &'static str {
            self.goto(Closed);
            "It slams shut."
        }
    }

    /// An open door in every way, except that it cannot be closed.
    #[state(extends = Opened)]
    impl Jammed for Door {
        fn interact(&mut self, _: bool) -> &'static str {
            "It hangs there, and will never close again."
        }
    }
}
