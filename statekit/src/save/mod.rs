//! Saved games that outlast patches, and tables of state properties that designers edit.
//!
//! [`SaveGame`] keeps the states of a game's objects, level by level. [`StateTable`] gives each state of a class a
//! value read from a data file.

mod error;
mod game;
mod table;
mod text;

pub use error::{SaveError, SaveErrorKind};
pub use game::{Adjusted, Entry, LeadsToSaved, LeadsToSavedMut, Report, SaveGame, Saved, Skipped};
#[cfg(any(unix, windows))]
pub use game::{Change, SaveShape};
pub use table::StateTable;

pub use crate::state::field::Identified;
