//! How a game says where a table is.

use std::ffi::OsStr;
use std::path::Path;

use serde::de::DeserializeOwned;
use statekit::Stateful;
use statekit::save::TableRules;

use super::format::{Parser, TableFormat};

/// Where a table is written. It only borrows, so it is free to make in every frame.
///
/// A path alone is enough for a file that ends in `.toml` or `.json` and holds one table.
///
/// ```
/// use statekit_inspect::TableFile;
///
/// let whole = TableFile::from("assets/door.toml");
/// let part = TableFile::from("assets/states.toml").under("Door");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TableFile<'a> {
    pub(super) path: &'a Path,
    pub(super) under: Option<&'a str>,
    pub(super) parser: Option<Parser>,
    pub(super) note: Option<&'a str>,
}

impl<'a> TableFile<'a> {
    /// The table is the value of this key, in a file that holds several. Those share their edits, undo and save.
    #[must_use]
    pub fn under(self, key: &'a str) -> Self {
        Self { under: Some(key), ..self }
    }

    /// The page shows this text with the table, such as what a designer should know before editing it.
    #[must_use]
    pub fn note(self, text: &'a str) -> Self {
        Self { note: Some(text), ..self }
    }

    /// The file holds a `StateTable<C, P>` in the format `F`, such as RON or YAML.
    ///
    /// The page shows it read-only, and the game still gets each change that a text editor makes.
    #[must_use]
    pub fn parsed_by<F: TableFormat, C: Stateful + 'static, P: DeserializeOwned + Send + 'static>(self) -> Self {
        self.with_rules_parsed_by::<F, C, P, ()>()
    }

    /// The same for a `StateTable<C, P, R>`, where `R` is its `Rules`.
    #[must_use]
    pub fn with_rules_parsed_by<F: TableFormat, C, P, R>(self) -> Self
    where
        C: Stateful + 'static,
        P: DeserializeOwned + Send + 'static,
        R: TableRules + Send + 'static,
    {
        Self { parser: Some(Parser::new::<F, C, P, R>(None)), ..self }
    }
}

impl<'a, T: AsRef<OsStr> + ?Sized> From<&'a T> for TableFile<'a> {
    fn from(path: &'a T) -> Self {
        Self { path: Path::new(path), under: None, parser: None, note: None }
    }
}
