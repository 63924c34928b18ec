//! Follows authored states through their renames, also when those are undone.

use std::collections::BTreeMap;

use super::entries::Entries;
use super::registration::Registration;
use super::states;

/// Each name that a renamed state has had in this run, with the aliases that it had then.
#[derive(Default)]
pub struct Renamed(BTreeMap<String, Vec<String>>);

impl Renamed {
    pub fn note(&mut self, entries: &Entries) {
        for state in entries.authored_states() {
            let aliases: Vec<_> = entries.aliases(state).into_iter().map(String::from).collect();
            self.0.extend((!aliases.is_empty()).then(|| (state.into(), aliases)));
        }
    }

    /// What these entries call the state that once had this name.
    pub fn today<'a>(&self, entries: &'a Entries, name: &str) -> Option<&'a str> {
        let authored = |alias: &String| entries.authored_state(alias);
        entries.source.state(name).or_else(|| self.0.get(name)?.iter().rev().find_map(authored))
    }

    /// The text with an alias for each name that an undo has taken away, if there is any. Objects are still in those states.
    pub fn with_lost_names(&self, table: &Registration, text: &str, entries: &Entries) -> Option<String> {
        let lost = self.0.keys().filter(|name| entries.source.state(name).is_none());
        let mut lost = lost.filter_map(|name| Some((self.today(entries, name)?, name))).peekable();
        lost.peek()?;
        lost.try_fold(text.to_owned(), |text, (state, name)| states::add_alias(table, &text, state, name)).ok()
    }
}
