//! What has been edited in one table, and how to make those edits in another text.

use std::sync::Arc;

use super::entries::{Cell, Entries};
use super::registration::{EXTENDS, Registration};
use super::renamed::Renamed;
use super::states;
use super::value::Value;

pub struct Table {
    pub registration: Arc<Registration>,
    /// Of the saved text with the `renames` made in it, so that a rename is one edit.
    pub saved: Entries,
    /// `None` until a text has been taken.
    pub current: Option<Entries>,
    /// The name in the file of each authored state that has another now, and that one.
    pub renames: Vec<(String, String)>,
    pub renamed: Renamed,
}

/// A cell, and the value that it is given unless it is reset.
pub type Edit<'a> = (Cell, Option<&'a Value>);

impl Table {
    pub fn new(registration: Arc<Registration>) -> Self {
        let saved = Entries::empty(&registration);
        Self { registration, saved, current: None, renames: Vec::new(), renamed: Renamed::default() }
    }

    /// Takes the entries of the edited text, and finds how they differ from the saved one.
    pub fn compare(&mut self, current: Entries, saved_text: Option<&str>) {
        // The file may be older than the table's key in it.
        let read =
            |text| Entries::read(&self.registration, text).unwrap_or_else(|_| Entries::empty(&self.registration));
        let saved = saved_text.map_or_else(|| current.clone(), read);
        [&saved, &current].into_iter().for_each(|entries| self.renamed.note(entries));
        let renamed = saved.authored_states().filter_map(|old| {
            let name = self.renamed.today(&current, old).filter(|&name| name != old)?;
            // Two states that the file has are not one that was renamed.
            (saved.source.state(name) != Some(name)).then(|| (old.to_owned(), name.to_owned()))
        });
        self.renames = renamed.collect();
        let renamed = saved_text.filter(|_| !self.renames.is_empty()).and_then(|text| self.with_renames(text).ok());
        self.saved = renamed.as_deref().map_or(saved, read);
        self.current = Some(current);
    }

    /// In an order in which a state is declared for as long as it has cells.
    pub fn edits(&self) -> Vec<Edit<'_>> {
        let Some(current) = &self.current else { return Vec::new() };
        let with_value = |cell: Cell| {
            let value = current.get(&cell.place, &cell.field);
            (cell, value)
        };
        let mut edits: Vec<_> = current.differences(&self.saved).into_iter().map(with_value).collect();
        edits.sort_by_key(|(cell, value)| (value.is_none(), (cell.field == EXTENDS) == value.is_none()));
        edits
    }

    pub fn unsaved(&self) -> usize {
        self.edits().len() + self.renames.len()
    }

    pub fn read(&self, text: &str) -> Result<Entries, String> {
        Entries::read(&self.registration, text)
    }

    pub fn with_renames(&self, text: &str) -> Result<String, String> {
        self.renames.iter().try_fold(text.to_owned(), |text, (old, new)| match self.read(&text)?.source.state(old) {
            Some(_) => states::rename(&self.registration, &text, old, new),
            None => Ok(text),
        })
    }

    pub fn with_edits<'a>(&self, text: &str, edits: impl IntoIterator<Item = Edit<'a>>) -> Result<String, String> {
        edits.into_iter().try_fold(self.with_renames(text)?, |text, (cell, value)| {
            let entries = self.read(&text)?;
            entries.write(&self.registration, &text, &entries.resolve(&cell), value)
        })
    }
}
