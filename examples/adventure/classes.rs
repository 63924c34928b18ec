//! The classes only name their states, and keep time. The puzzles, and all that the player reads, are in `states.toml`.
//!
//! An object counts the player's `looks` at it in any state, so that is a `#[saved]` field and not state data.

use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

#[derive(Stateful, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pickup {
    #[id]
    pub id: String,
    /// The name of a compiled state, or of one that the table adds.
    #[serde(rename = "state")]
    pub first_state: String,
    #[state]
    #[serde(skip)]
    pub state: State<Self>,
    #[saved]
    #[serde(skip)]
    pub looks: u8,
}

#[statekit::states(authored)]
mod pickup {
    use super::*;

    #[state(initial)]
    impl Lying for Pickup {}

    #[state]
    impl Taken for Pickup {}
}

#[derive(Stateful, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    #[id]
    pub id: String,
    /// The name of a compiled state, or of one that the table adds.
    #[serde(rename = "state")]
    pub first_state: String,
    #[state]
    #[serde(skip)]
    pub state: State<Self>,
    #[saved]
    #[serde(skip)]
    pub looks: u8,
    pub leads_to: String,
}

#[statekit::states(authored)]
mod door {
    use super::*;

    #[state(initial)]
    impl Stuck for Door {}

    #[state]
    impl Opened for Door {}

    #[state(extends = Opened)]
    impl Forced for Door {}
}

#[derive(Stateful, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crate {
    #[id]
    pub id: String,
    /// The name of a compiled state, or of one that the table adds.
    #[serde(rename = "state")]
    pub first_state: String,
    #[state]
    #[serde(skip)]
    pub state: State<Self>,
    #[saved]
    #[serde(skip)]
    pub looks: u8,
}

#[statekit::states(authored)]
mod wooden_crate {
    use super::*;

    #[state(initial)]
    impl Nailed for Crate {}

    #[state]
    impl Smashed for Crate {}
}

#[derive(Stateful, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Console {
    #[id]
    pub id: String,
    /// The name of a compiled state, or of one that the table adds.
    #[serde(rename = "state")]
    pub first_state: String,
    #[state]
    #[serde(skip)]
    pub state: State<Self>,
    #[saved]
    #[serde(skip)]
    pub looks: u8,
}

#[statekit::states(authored)]
mod console {
    use super::*;

    #[state(initial)]
    impl Dead for Console {}

    #[state(abstract)]
    impl Powered for Console {}

    #[state(extends = Powered, after(3.0, Ready))]
    impl Booting for Console {}

    #[state(extends = Powered)]
    impl Ready for Console {}

    #[state(extends = Powered)]
    impl Calling for Console {}
}

/// The player keeps everything in state data, so one `SaveGame` holds the whole game.
#[derive(Stateful)]
pub struct Player {
    #[id]
    id: &'static str,
    #[state]
    pub state: State<Self>,
}

#[statekit::states]
pub mod player {
    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    pub struct Exploring {
        pub level: String,
        pub items: Vec<String>,
    }

    impl Player {
        pub fn new(level: &str) -> Self {
            Self { id: "player", state: State::new(Exploring { level: level.into(), items: Vec::new() }) }
        }
    }

    #[state(initial)]
    impl Exploring for Player {}
}
