//! The names and structure of a class and all its parents, with no tokens in it.
//!
//! Everything is numbered from the root class down, so a subclass only appends. That is what lets a parent's compiled
//! code use its numbers on an object of any subclass.

mod carry;
mod class;
mod hook;
mod index;
mod lines;
mod lookup;
mod reentry;

pub use class::*;
pub use hook::{Hook, HookParam, Place};
pub(crate) use index::indices;
pub use index::{BlockId, FrameId, FunctionId, Index, Level, Line, PartId, SiteId, StateKey, Table};
pub use lookup::{Candidate, Lookup};
