//! The designer's editor of tables.
//!
//! The truth is the text of a file. An edit changes as little of that text as it can, the table's own loader reads the
//! result, and only then does the game get a new table. A save writes the same text, and an undo goes back to an
//! earlier one. Until then the text is kept in a file of its own, so that it outlasts the game.

mod authored;
mod calls;
mod checks;
mod control;
mod disk;
mod document;
mod edits;
mod entries;
mod fields;
mod file;
mod format;
mod history;
mod input;
mod kept;
mod layout;
mod merge;
mod registration;
mod registry;
mod renamed;
mod rules_schema;
mod schema;
mod states;
#[cfg(test)]
mod tests;
mod text;
mod types;
mod value;
mod view;

pub use file::TableFile;
pub use format::TableFormat;
pub(crate) use registry::Tables;
pub use rules_schema::EditableRules;
pub use schema::{StateName, table_schema, table_schema_with_rules};
