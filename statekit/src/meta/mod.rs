//! Constant descriptions of a class, which the macro writes and the rest of the runtime reads.

pub mod candidates;
pub mod catalog;
pub mod cause;
pub mod description;
pub mod members;
pub mod notice;
pub mod way;
