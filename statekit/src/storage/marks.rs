//! What a class with regions knows of each line, apart from its state.

use super::part::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Live,
    /// The region exists, and its entry hooks have yet to run.
    Pending,
    /// Its host is current again, and its `resume` hook has yet to run.
    Waking,
    /// Its host is only on the stack.
    Paused,
    /// Its exit hooks have run. It is kept until its host's switch, in case a hook panics or clones the object before.
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    pub(crate) phase: Phase,
    /// Goes up whenever the line gets another state, so that a caller can tell that it has.
    pub(crate) moves: u8,
}

impl Cell for Mark {
    const BLANK: Self = Self { phase: Phase::Live, moves: 0 };
}
