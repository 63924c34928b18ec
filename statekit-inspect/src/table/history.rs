//! The texts that undo and redo go to.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub const MAX_UNDOS: usize = 100;

/// A file as it was last taken or written, and the same with the edits.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Texts {
    pub saved: Arc<str>,
    pub current: Arc<str>,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

struct Stage {
    text: Arc<str>,
    /// The file that it was made from, once somebody else's has taken the place of that. Going back to it then brings
    /// the conflict back, so that a save never undoes their change unseen.
    made_from: Option<Arc<str>>,
}

#[derive(Default)]
pub struct History {
    /// The nearest is the last in both.
    earlier: VecDeque<Stage>,
    later: VecDeque<Stage>,
}

impl History {
    /// An edit is about to replace this text.
    pub fn record(&mut self, text: Arc<str>) {
        self.later.clear();
        if self.earlier.len() == MAX_UNDOS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(Stage { text, made_from: None });
    }

    pub fn forget_earlier(&mut self) {
        self.earlier.clear();
    }

    /// Another file is about to take the place of this one.
    pub fn leave(&mut self, saved: &Arc<str>) {
        for stage in self.earlier.iter_mut().chain(&mut self.later) {
            stage.made_from.get_or_insert_with(|| saved.clone());
        }
    }

    pub fn can_go(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.earlier.is_empty(),
            Direction::Redo => !self.later.is_empty(),
        }
    }

    /// Gives the texts that take the place of these.
    pub fn go(&mut self, direction: Direction, now: &Texts) -> Option<Texts> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.earlier, &mut self.later),
            Direction::Redo => (&mut self.later, &mut self.earlier),
        };
        let Stage { text, made_from } = from.pop_back()?;
        to.push_back(Stage { text: now.current.clone(), made_from: None });
        Some(Texts { saved: made_from.unwrap_or_else(|| now.saved.clone()), current: text })
    }
}
