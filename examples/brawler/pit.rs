//! The world: a pit, and a hero in it.

use serde::{Deserialize, Serialize};
use statekit_examples::point::Point;

const CORNER: Point = Point::new(10.0, 8.0);

#[derive(Serialize, Deserialize)]
pub struct Pit {
    pub time: f32,
    pub hero: Point,
    pub hero_is_hidden: bool,
    seed: u32,
    #[serde(skip)]
    pub story: Vec<String>,
}

impl Pit {
    pub fn new() -> Self {
        Self { time: 0.0, hero: Point::new(8.0, 4.0), hero_is_hidden: true, seed: 7, story: Vec::new() }
    }

    pub fn say(&mut self, line: &str) {
        self.story.push(format!("  {:5.2} s  {line}", self.time));
    }

    /// From 0 up to 1. The seed is saved, so a loaded game draws the same numbers.
    pub fn random(&mut self) -> f32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.seed >> 24) as f32 / 256.0
    }

    /// A place in the half of the pit that is far from the hero's door.
    pub fn waypoint(&mut self) -> Point {
        Point::new(self.random() * CORNER.x / 2.0, self.random() * CORNER.y)
    }

    pub fn shows_hero(&self) -> bool {
        !self.hero_is_hidden
    }
}
