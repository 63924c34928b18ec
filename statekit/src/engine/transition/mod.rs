//! Transitions. A class with no stack and no regions takes the same path as any other, and the rest folds away.

pub mod end;
pub mod entry;
mod guard;
mod inlining;
#[cfg(feature = "inspector")]
pub mod listener;
mod moves;
mod regions;
mod requests;
mod trace;
