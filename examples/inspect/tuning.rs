//! What `enemy.toml` gives each state.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "this world draws and plays nothing")]
pub struct Tuning {
    /// In metres a second.
    #[schemars(range(min = 0.0))]
    pub speed: f32,
    /// How far it sees, in metres.
    #[schemars(range(min = 0.0))]
    pub sight: f32,
    /// Whether it has its weapon out.
    pub hostile: bool,
    pub gait: Gait,
    #[schemars(extend("format" = "color"))]
    pub tint: String,
    /// What it says now and then.
    #[serde(default)]
    pub barks: Vec<String>,
    pub sound: Sound,
}

#[derive(Deserialize, JsonSchema)]
pub enum Gait {
    Sneak,
    Walk,
    Run,
}

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "this world plays nothing")]
pub struct Sound {
    pub name: String,
    #[schemars(range(min = 0.0, max = 1.0))]
    pub volume: f32,
}
