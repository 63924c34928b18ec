//! How a save keeps one level's objects.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::{fmt, iter, mem};

/// One object of a save, as [`SaveGame::entries`](crate::save::SaveGame::entries) lists it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry<'a> {
    pub(super) id: &'a str,
    /// Empty for an object that is gone, as the next two then are.
    pub(super) class: &'a str,
    /// It stays JSON text, with no space between its tokens, until an object of its class asks for it. So numbers keep
    /// every digit, and levels whose classes a game never makes pass through it untouched.
    pub(super) state: &'a str,
    /// The `#[saved]` fields as a JSON map, or empty if there are none.
    pub(super) fields: &'a str,
}

impl<'a> Entry<'a> {
    /// Its `#[id]`, as `Display` shows that.
    pub fn id(&self) -> &'a str {
        self.id
    }

    /// The name that its class had when it was captured.
    pub fn class(&self) -> &'a str {
        self.class
    }

    pub(super) fn gone(id: &'a str) -> Self {
        Self { id, class: "", state: "", fields: "" }
    }

    pub(super) fn is_gone(&self) -> bool {
        self.class.is_empty()
    }
}

/// Where an entry's id, class, state and fields start in a text, and where it ends.
pub type Bounds = [usize; 5];

/// Many entries in one string. An allocation for each would cost more than serializing them does.
#[derive(Clone, Default)]
pub struct Packed {
    pub text: String,
    /// Sorted by id.
    pub bounds: Vec<Bounds>,
}

/// The entries must be sorted by id.
impl<'a> FromIterator<Entry<'a>> for Packed {
    fn from_iter<I: IntoIterator<Item = Entry<'a>>>(entries: I) -> Self {
        let mut text = String::new();
        Self { bounds: entries.into_iter().map(|entry| Self::append(&mut text, entry)).collect(), text }
    }
}

impl Packed {
    /// Adds the entry's text, and gives its bounds.
    fn append(text: &mut String, entry: Entry<'_>) -> Bounds {
        ["", entry.id, entry.class, entry.state, entry.fields].map(|part| {
            text.push_str(part);
            text.len()
        })
    }

    #[inline]
    fn entry(&self, &[id, class, state, fields, end]: &Bounds) -> Entry<'_> {
        let text = &self.text;
        Entry {
            id: &text[id..class],
            class: &text[class..state],
            state: &text[state..fields],
            fields: &text[fields..end],
        }
    }

    #[inline]
    pub fn id(&self, &[id, class, ..]: &Bounds) -> &str {
        &self.text[id..class]
    }

    fn get(&self, id: &str) -> Option<Entry<'_>> {
        let place = self.bounds.binary_search_by_key(&id, |bounds| self.id(bounds)).ok()?;
        Some(self.entry(&self.bounds[place]))
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        // The text is in the order of capture, so nearly every entry is a cache miss. Slicing a run of them in one
        // tight loop lets the processor wait for several at once.
        self.bounds.chunks(64).flat_map(|run| run.iter().map(|bounds| self.entry(bounds)).collect::<Vec<_>>())
    }

    /// Takes in those of the sorted entries whose ids it lacks.
    fn add_missing<'a>(&mut self, older: impl Iterator<Item = Entry<'a>>) {
        let mut newer = mem::take(&mut self.bounds).into_iter().peekable();
        for entry in older {
            while let Some(bounds) = newer.next_if(|bounds| self.id(bounds) < entry.id) {
                self.bounds.push(bounds);
            }
            if newer.peek().is_none_or(|bounds| self.id(bounds) != entry.id) {
                self.bounds.push(Self::append(&mut self.text, entry));
            }
        }
        self.bounds.extend(newer);
    }
}

#[derive(Clone, Default)]
pub struct Level {
    packed: Packed,
    /// Small changes since, which would take quadratic time if each were packed. `None` is for an object that was
    /// forgotten.
    changes: BTreeMap<String, Option<Change>>,
}

#[derive(Clone)]
struct Change {
    class: String,
    state: String,
    fields: String,
}

impl Change {
    fn new(entry: Entry<'_>) -> Self {
        Self { class: entry.class.into(), state: entry.state.into(), fields: entry.fields.into() }
    }

    fn entry<'a>(&'a self, id: &'a str) -> Entry<'a> {
        Entry { id, class: &self.class, state: &self.state, fields: &self.fields }
    }
}

impl From<Packed> for Level {
    fn from(packed: Packed) -> Self {
        Self { packed, changes: BTreeMap::new() }
    }
}

impl Level {
    pub fn get(&self, id: &str) -> Option<Entry<'_>> {
        match self.changes.get_key_value(id) {
            Some((id, change)) => change.as_ref().map(|change| change.entry(id)),
            None => self.packed.get(id),
        }
    }

    fn size(&self) -> usize {
        self.packed.bounds.len() + self.changes.len()
    }

    /// Whether so few entries are dealt with more quickly one by one than in a pass over the level.
    fn is_small_share(&self, count: usize) -> bool {
        count < self.size() / 8
    }

    /// Each of the entries that would take the place of another, with that.
    pub fn replaced<'a>(&'a self, newer: &'a Packed) -> impl Iterator<Item = (Entry<'a>, Entry<'a>)> {
        let searches = self.is_small_share(newer.bounds.len());
        let mut older = self.iter().take_while(move |_| !searches).peekable();
        newer.iter().filter_map(move |entry| {
            while older.next_if(|old| old.id < entry.id).is_some() {}
            let old = if searches { self.get(entry.id) } else { older.next_if(|old| old.id == entry.id) };
            Some((entry, old?))
        })
    }

    /// Adds the entries, in place of any with the same ids.
    pub fn update(&mut self, mut newer: Packed) {
        if self.is_small_share(newer.bounds.len()) {
            return newer.iter().for_each(|entry| self.insert(entry));
        }
        if self.size() > 0 {
            newer.add_missing(self.iter());
        }
        *self = newer.into();
    }

    pub fn insert(&mut self, entry: Entry<'_>) {
        self.changes.insert(entry.id.into(), Some(Change::new(entry)));
    }

    /// Tells whether the entry was there.
    pub fn remove(&mut self, id: String) -> bool {
        if self.packed.get(&id).is_some() {
            self.changes.insert(id, None).is_none_or(|change| change.is_some())
        } else {
            self.changes.remove(&id).is_some()
        }
    }

    /// The entries, sorted by id.
    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        let (mut packed, mut changes) = (self.packed.iter().peekable(), self.changes.iter().peekable());
        iter::from_fn(move || {
            while let Some((id, change)) = changes.next_if(|(id, _)| packed.peek().is_none_or(|next| ***id <= *next.id))
            {
                packed.next_if(|replaced| replaced.id == id);
                if let Some(change) = change {
                    return Some(change.entry(id));
                }
            }
            packed.next()
        })
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Level {}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
