//! Finds an object's id among those of a table, with no allocation. Spaces round an id are no part of it.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::prelude::rust_2024::*;

#[derive(Clone, PartialEq)]
pub struct Objects {
    /// Sorted, and trimmed.
    pub ids: Vec<String>,
    by_hash: HashMap<u64, Vec<usize>>,
}

impl Objects {
    pub fn new(ids: Vec<String>) -> Self {
        let mut by_hash = HashMap::<_, Vec<_>>::new();
        ids.iter().enumerate().for_each(|(place, id)| by_hash.entry(hash(id)).or_default().push(place));
        Self { ids, by_hash }
    }

    pub fn find(&self, id: Option<&dyn Display>) -> Option<usize> {
        let id = id.filter(|_| !self.ids.is_empty())?;
        self.by_hash.get(&hash(id))?.iter().copied().find(|&place| shows_as(id, &self.ids[place]))
    }
}

fn hash(id: &dyn Display) -> u64 {
    let mut hasher = DefaultHasher::new();
    each_char(id, |c| {
        if !c.is_whitespace() {
            c.hash(&mut hasher);
        }
    });
    hasher.finish()
}

fn shows_as(id: &dyn Display, trimmed: &str) -> bool {
    let (mut rest, mut is_same) = (trimmed, true);
    each_char(id, |c| match rest.strip_prefix(c) {
        Some(after) => rest = after,
        None => is_same &= c.is_whitespace() && (rest.is_empty() || rest.len() == trimmed.len()),
    });
    is_same && rest.is_empty()
}

fn each_char(text: &dyn Display, visit: impl FnMut(char)) {
    struct Chars<F>(F);

    impl<F: FnMut(char)> Write for Chars<F> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().for_each(&mut self.0);
            Ok(())
        }
    }

    _ = write!(Chars(visit), "{text}");
}
