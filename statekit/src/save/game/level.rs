//! How a save keeps one level's objects.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::{fmt, iter, mem};

/// One saved object.
///
/// The state stays JSON text, with no space between its tokens, until an object of its class asks for it. So numbers
/// keep every digit, and levels whose classes a game never makes pass through it untouched.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entry<'a> {
    pub id: &'a str,
    pub class: &'a str,
    pub state: &'a str,
}

/// Many entries in one string. An allocation for each would cost more than serializing them does.
#[derive(Clone, Default)]
pub struct Packed {
    pub text: String,
    /// Where each entry's id, class and state start, and where it ends. Sorted by id.
    pub bounds: Vec<[usize; 4]>,
}

impl Packed {
    /// Adds the entry's text, and gives its bounds.
    fn append(text: &mut String, entry: Entry<'_>) -> [usize; 4] {
        ["", entry.id, entry.class, entry.state].map(|part| {
            text.push_str(part);
            text.len()
        })
    }

    #[inline]
    fn entry(&self, &[id, class, state, end]: &[usize; 4]) -> Entry<'_> {
        Entry { id: &self.text[id..class], class: &self.text[class..state], state: &self.text[state..end] }
    }

    fn contains(&self, id: &str) -> bool {
        self.bounds.binary_search_by_key(&id, |bounds| self.entry(bounds).id).is_ok()
    }

    fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        // The text is in the order of capture, so nearly every entry is a cache miss. Slicing a run of them in one
        // tight loop lets the processor wait for several at once.
        self.bounds.chunks(64).flat_map(|run| run.iter().map(|bounds| self.entry(bounds)).collect::<Vec<_>>())
    }

    /// Takes in those of the sorted entries whose ids it lacks.
    fn add_missing<'a>(&mut self, older: impl Iterator<Item = Entry<'a>>) {
        let mut newer = mem::take(&mut self.bounds).into_iter().peekable();
        for entry in older {
            while let Some(bounds) = newer.next_if(|bounds| self.entry(bounds).id < entry.id) {
                self.bounds.push(bounds);
            }
            if newer.peek().is_none_or(|bounds| self.entry(bounds).id != entry.id) {
                self.bounds.push(Self::append(&mut self.text, entry));
            }
        }
        self.bounds.extend(newer);
    }
}

#[derive(Clone, Default)]
pub struct Level {
    packed: Packed,
    /// Small changes since, which would take quadratic time if each were packed: a class and a state, or `None` for an
    /// object that was forgotten.
    changes: BTreeMap<String, Option<(String, String)>>,
}

impl Level {
    pub fn from_sorted<'a>(entries: impl Iterator<Item = Entry<'a>>) -> Self {
        let mut level = Self::default();
        level.packed.add_missing(entries);
        level
    }

    /// Adds the entries, in place of any with the same ids.
    pub fn update(&mut self, mut newer: Packed) {
        const SMALL_SHARE: usize = 8;
        let size = self.packed.bounds.len() + self.changes.len();
        if newer.bounds.len() < size / SMALL_SHARE {
            let changes = newer.iter().map(|entry| (entry.id.into(), Some((entry.class.into(), entry.state.into()))));
            return self.changes.extend(changes);
        }
        if size > 0 {
            newer.add_missing(self.iter());
        }
        *self = Self { packed: newer, changes: BTreeMap::new() };
    }

    /// Tells whether the entry was there.
    pub fn remove(&mut self, id: String) -> bool {
        if self.packed.contains(&id) {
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
                if let Some((class, state)) = change {
                    return Some(Entry { id, class, state });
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
