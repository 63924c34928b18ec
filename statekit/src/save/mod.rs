//! Saved games that outlast patches, and tables of state properties that designers edit.
//!
//! [`SaveGame`] keeps the states of a game's objects, level by level. [`StateTable`] gives each state of a class a
//! value read from a data file, and with [`Rules`] that file also adds states and says what leads where.

mod error;
mod game;
mod table;
mod text;

pub use error::{SaveError, SaveErrorKind};
#[cfg(feature = "world")]
pub use game::Classes;
#[cfg(feature = "host")]
pub(crate) use game::hosting;
pub use game::{Adjusted, Entry, LeadsToSaved, LeadsToSavedMut, Report, SaveGame, Saved, Skipped};
#[cfg(any(unix, windows))]
pub use game::{Change, SaveShape};
#[doc(hidden)]
pub use game::{Contents, Unsavable};
pub(crate) use table::source;
pub use table::{BadTarget, Rule, Rules, StateTable, TableRules, TableTarget};

pub use crate::state::field::Identified;
