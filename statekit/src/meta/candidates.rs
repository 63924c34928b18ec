//! A class's automatic transitions, as they are declared.

use super::way::Way;

/// What conditions and `after`s have in common.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub block: u16,
    /// The key of that block's state, or `NONE` for a global block.
    pub home: u16,
    /// A key, or `NONE` if it pops or picks its target.
    pub target: u16,
    pub way: Way,
}

/// Those of one block have numbers that follow each other, in source order.
pub struct Condition {
    pub candidate: Candidate,
    pub name: &'static str,
    /// Its number among the switchable functions.
    pub switch: Option<usize>,
    /// The same for conditions that are written alike, if such stand on several lines.
    pub shared_test: Option<usize>,
}

pub struct After {
    pub candidate: Candidate,
    pub slot: usize,
}

/// What becomes of a condition in some state. A condition is virtual like any function.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    /// The version in this block is asked.
    In(u16),
    IgnoredBy(u16),
    /// An override has a `#[transition]` of its own.
    Replaced,
}
