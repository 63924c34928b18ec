//! What a table's `on` keys hold.

mod lists;
mod reading;
mod sealed;
#[cfg(feature = "tracing")]
mod verb_names;

pub use lists::{List, Rules};
pub use sealed::TableRules;
