mod capture;
mod diagnose;
mod embed;
mod fields;
mod format;
#[cfg(feature = "host")]
pub mod hosting;
mod json;
mod level;
#[allow(missing_docs, reason = "`Contents` is public only through `__private`")]
mod object;
mod order;
mod parse;
mod part;
mod pointers;
mod read;
#[cfg(any(unix, windows))]
mod replace;
mod report;
mod restore;
mod save_game;
#[cfg(any(unix, windows))]
mod shape;
#[cfg(feature = "world")]
mod world;
#[cfg(any(unix, windows))]
mod write;

pub use self::level::Entry;
pub use self::object::{Contents, Saved, Unsavable};
pub use self::pointers::{LeadsToSaved, LeadsToSavedMut};
pub use self::report::{Adjusted, Report, Skipped};
pub use self::save_game::SaveGame;
#[cfg(any(unix, windows))]
pub use self::shape::{Change, SaveShape};
#[cfg(feature = "world")]
pub use self::world::Classes;
