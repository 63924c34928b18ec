mod capture;
mod check;
mod diagnose;
mod embed;
mod fields;
mod format;
mod json;
mod level;
mod object;
mod order;
mod parse;
mod part;
mod pointers;
mod read;
#[cfg(any(unix, windows))]
mod replacement;
mod restore;
mod save_game;
#[cfg(any(unix, windows))]
mod write;

pub use self::object::Saved;
pub use self::pointers::{LeadsToSaved, LeadsToSavedMut};
pub use self::restore::{Report, Skipped};
pub use self::save_game::SaveGame;
