//! The game's own data, which every handler reaches through its context.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use statekit::world::{Handle, Scope};

pub type Cx<'a> = Scope<'a, Level>;

#[derive(Default, Serialize, Deserialize)]
pub struct Level {
    pub time: f32,
    pub hero: Handle,
    pub story: Vec<String>,
}

impl Level {
    pub fn tell(&mut self, line: impl Display) {
        self.story.push(format!("{:5.2}  {line}", self.time));
    }
}
