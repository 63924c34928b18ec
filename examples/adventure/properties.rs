//! What `states.toml` gives each state.

use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Properties {
    /// Whether the player can see and use the object.
    pub in_world: bool,
    /// The word before its name.
    pub colour: String,
    /// Whether it is listed as wreckage.
    pub broken: bool,
    /// The item without which it cannot be used.
    pub needs: Option<String>,
    /// The item that the player gets when it enters this state.
    pub gives: Option<String>,
    /// The character's comment on a first look.
    pub on_look: String,
    /// Those on a second look, a third and so on. The last one repeats.
    #[serde(default)]
    pub on_look_again: Vec<String>,
    /// The comment when it enters this state.
    pub on_enter: Option<String>,
    /// The comment when the player lacks what it needs.
    pub when_stuck: Option<String>,
}
