//! How ids and `State` serialize. Users keep what this writes; `docs/serialization.md` defines the format.

pub mod keys;
pub mod locals;
pub mod names;
pub mod read;
mod text;
mod write;
