//! What a class with regions or a stack knows of each line, apart from its state.

use super::part::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Live,
    /// The region exists, and its entry hooks have yet to run.
    Pending,
    /// Its host is only on the stack.
    Paused,
    /// Its host is current again, and its `resume` hook has yet to run.
    Waking,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    pub(crate) phase: Phase,
    /// Goes up whenever the line gets another state, so that a caller can tell that it has.
    pub(crate) moves: u8,
    /// In the middle of a transition: how many of its states have had their `exit`, or `PAUSING`.
    pub(crate) leaving: u8,
}

pub(crate) const PAUSING: u8 = u8::MAX;

impl Cell for Mark {
    const BLANK: Self = Self { phase: Phase::Live, moves: 0, leaving: 0 };
}
