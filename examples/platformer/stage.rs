//! The world: two platforms with a gap between them.

use std::ops::Range;

const GAP: Range<i32> = 5..12;

#[derive(Default, Clone)]
pub struct Stage {
    pub tick: u32,
    pub story: Vec<String>,
}

impl Stage {
    pub fn say(&mut self, line: &str) {
        self.story.push(format!("  tick {:2}  {line}", self.tick));
    }

    pub fn has_floor(&self, x: i32) -> bool {
        !GAP.contains(&x)
    }
}
