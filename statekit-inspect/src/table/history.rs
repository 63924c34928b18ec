//! The texts that undo and redo go to.

use std::collections::VecDeque;
use std::sync::Arc;

pub const MAX_UNDOS: usize = 100;

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub struct History {
    /// The nearest text is the last in both.
    earlier: VecDeque<Arc<str>>,
    later: VecDeque<Arc<str>>,
}

impl History {
    /// An edit has replaced `text`.
    pub fn record(&mut self, text: Arc<str>) {
        self.later.clear();
        if self.earlier.len() == MAX_UNDOS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(text);
    }

    pub fn next(&self, direction: Direction) -> Option<&Arc<str>> {
        match direction {
            Direction::Undo => self.earlier.back(),
            Direction::Redo => self.later.back(),
        }
    }

    /// The text from [`next`](Self::next) has replaced `text`.
    pub fn step(&mut self, direction: Direction, text: Arc<str>) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.earlier, &mut self.later),
            Direction::Redo => (&mut self.later, &mut self.earlier),
        };
        from.pop_back();
        to.push_back(text);
    }
}
