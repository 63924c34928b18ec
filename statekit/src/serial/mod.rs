//! How ids and `State` serialize. Users keep what this writes; `docs/serialization.md` defines the format.

pub mod clues;
pub mod find;
mod form;
pub mod local_names;
pub mod names;
pub mod notes;
mod nothing;
mod read;
mod record;
mod text;
mod time;
mod write;
