//! What a table's `on` keys hold.

mod lists;
mod reading;
mod sealed;
#[cfg(any(feature = "tracing", feature = "inspector"))]
mod verb_names;

pub use lists::{List, Rules};
pub use sealed::TableRules;
