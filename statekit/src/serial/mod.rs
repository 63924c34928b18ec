//! How ids and `State` serialize. Users keep what this writes; `docs/reference/serialization.md` defines it.
//!
//! Whatever is generic over a class here is compiled for each class and format, several times over. So what a class cannot
//! have stands behind an `if const`, and what needs little of the class takes that as a `dyn` function.

pub mod clues;
pub mod find;
mod form;
pub mod local_names;
pub mod names;
pub mod notes;
mod nothing;
mod read;
mod record;
pub mod rounds;
pub mod text;
mod time;
mod write;

#[cfg(feature = "host")]
pub use self::{read::deserialize, write::serialize};
