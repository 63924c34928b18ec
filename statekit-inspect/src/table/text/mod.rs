//! Changes one value in the text of a file, and leaves the rest of it as it is.

mod change;
mod json;
mod lines;
mod syntax;
mod toml_edits;
mod toml_lists;
mod toml_outline;
mod toml_values;

pub use change::{Change, Step, changes_between, match_items};
pub use syntax::Syntax;
