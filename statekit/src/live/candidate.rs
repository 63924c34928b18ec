//! What [`explain`](super::explain) says of one automatic transition.

use core::fmt::{self, Display};

use crate::describe::{Block, StateInfo, Trigger, Way};

/// An automatic transition of an object's current states, and what becomes of it now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// The block that declares it.
    pub block: Block,
    /// Its condition, or its `after`.
    pub trigger: Trigger,
    /// What it does to the stack.
    pub way: Way,
    /// Its target. `None` for a pop, and for a condition that picks its target and has picked none.
    pub to: Option<StateInfo>,
    /// What becomes of it.
    pub outcome: Outcome,
    /// For a condition, the file and the first and last line of the version that runs.
    pub source: Option<(&'static str, u32, u32)>,
}

/// What becomes of a [`Candidate`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// Its condition holds, or its time is up. The next `update` takes the first of these for each line that they move.
    Holds,
    /// Its condition does not hold.
    Fails,
    /// Its `after` is still counting.
    Counting {
        /// The seconds so far.
        elapsed: f32,
        /// The seconds at which it fires.
        length: f32,
    },
    /// Its `after` has yet to count, and so to evaluate a length that is no constant.
    Unmeasured,
    /// It is not taken, whether it holds or not.
    Skipped(Skip),
}

/// Why a [`Candidate`] is skipped. It displays as a phrase, such as ``already in `Dead` ``.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Skip {
    /// The object is in its target's family, and it is declared outside.
    AlreadyIn(StateInfo),
    /// A paused state is in its target's family, and skipped it for that reason.
    PausedIn(StateInfo),
    /// It is global, and its target is in this region, which is closed or paused.
    RegionNotLive(StateInfo),
    /// The object is in this `uninterruptible` family, and it is declared outside.
    Uninterruptible(StateInfo),
    /// This block `ignores` its condition.
    IgnoredBy(Block),
    /// Its condition is switched off.
    Disabled,
    /// It pops, and no state is paused.
    NothingPaused,
    /// It works the stack, and its target is paused.
    TargetPaused,
    /// It pushes, and the stack is full.
    StackFull,
    /// It would keep the object in this family, whose `after` is overdue.
    Overdue(StateInfo),
    /// It is an `after`, and that of this family fell due earlier.
    Earlier(StateInfo),
    /// The earlier condition of this name holds too, and would undo it in the next `update`.
    WouldBeUndone(&'static str),
    /// This region takes a condition that is written alike.
    AnsweredBy(StateInfo),
}

impl Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AlreadyIn(family) => write!(f, "already in `{}`", family.name()),
            Self::PausedIn(family) => write!(f, "paused in `{}`", family.name()),
            Self::RegionNotLive(region) => write!(f, "the region `{}` is not live", region.name()),
            Self::Earlier(family) => write!(f, "the `after` of `{}` fell due earlier, and goes first", family.name()),
            Self::WouldBeUndone(condition) => write!(f, "`{condition}` holds too, and would undo it"),
            Self::AnsweredBy(region) => write!(f, "the region `{}` answers the same test", region.name()),
            Self::Uninterruptible(family) => write!(f, "`{}` is uninterruptible", family.name()),
            Self::IgnoredBy(block) => write!(f, "`{block}` ignores it"),
            Self::Disabled => f.write_str("it is disabled"),
            Self::NothingPaused => f.write_str("no state is paused"),
            Self::TargetPaused => f.write_str("its target is paused"),
            Self::StackFull => f.write_str("the stack is full"),
            Self::Overdue(family) => write!(f, "the `after` of `{}` is overdue, and goes first", family.name()),
        }
    }
}
