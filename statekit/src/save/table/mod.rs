//! A table is read once from its format, and each entry is then read again for every state that inherits it.
//!
//! `load` has the steps. `written` takes the entries from the format, `authoring` adds their states to the tree of
//! `states`, and `entries` gives each its place. `values` has `inherit` merge them by the `shape` of the user's type,
//! and `read` runs that type's `Deserialize`. `rules` does the same for `on`.

mod authoring;
mod diagrams;
mod entries;
mod grid;
mod inherit;
mod load;
mod mistakes;
mod objects;
#[allow(missing_docs, reason = "public only through `__private`")]
mod read;
mod rules;
mod shape;
#[allow(missing_docs, reason = "public only through `__private`")]
pub mod source;
mod state_table;
mod states;
mod suggest;
mod target;
mod values;
mod with_rules;
mod written;

pub use self::rules::{Rules, TableRules};
pub use self::state_table::StateTable;
pub use self::target::{BadTarget, TableTarget};
pub use self::with_rules::Rule;
