//! Saved games that outlast patches, and tables of state properties that designers edit.
//!
//! [`SaveGame`] keeps the states of a game's objects, level by level. [`StateTable`] gives each state of a class a
//! value read from a data file.

mod error;
mod game;
mod table;

pub use error::{SaveError, SaveErrorKind};
pub use game::{Report, SaveGame, Saved, Skipped};
pub use table::StateTable;

/// What some Windows editors put at the start of a UTF-8 file.
const BYTE_ORDER_MARK: &str = "\u{feff}";
