//! What `states.toml` gives each state, and the words that its rules are made of.

use serde::Deserialize;
use statekit::save::{Rules, StateTable};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Properties {
    /// Whether the player can see and use the object.
    pub in_world: bool,
    /// The word before its name.
    pub colour: String,
    /// Whether it is listed as wreckage.
    pub broken: bool,
    /// The character's comment on a first look.
    pub on_look: String,
    /// Those on a second look, a third and so on. The last one repeats.
    #[serde(default)]
    pub on_look_again: Vec<String>,
    /// The comment when it enters this state.
    pub on_enter: Option<String>,
}

pub type Puzzles = Rules<Verb, Test, Effect>;
pub type Table<C> = StateTable<C, Properties, Puzzles>;

/// What the player can do to an object.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Use,
    Kick,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Test {
    /// The player carries this item.
    Has(String),
    /// The player does not carry this item.
    Lacks(String),
}

impl Test {
    pub fn holds(&self, items: &[String]) -> bool {
        match self {
            Self::Has(item) => items.contains(item),
            Self::Lacks(item) => !items.contains(item),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// The character says this.
    Say(String),
    /// The player gets this item.
    Give(String),
    /// The player loses this item.
    Spend(String),
    /// The player goes through the door.
    Pass,
}
