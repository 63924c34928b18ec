use std::borrow::{Borrow, Cow};
use std::cmp::Ordering;
use std::fmt;
use std::io::Write;
use std::prelude::rust_2024::*;

use super::Saved;

/// One saved object. It is ordered by its id, and a level holds no two with the same.
///
/// The state stays JSON text until an object of its class asks for it. So numbers keep every digit, and levels whose
/// classes a game never makes pass through it untouched.
#[derive(Clone, PartialEq, Eq)]
pub struct Entry {
    /// The id and then the state, to make do with one allocation.
    text: Box<str>,
    id_len: usize,
    class: Cow<'static, str>,
}

impl Entry {
    /// `state` must be valid JSON with no space between its tokens.
    pub fn new(id: &str, class: String, state: &str) -> Self {
        Self { text: [id, state].concat().into(), id_len: id.len(), class: class.into() }
    }

    /// Fails with the object's id and the reason.
    pub fn capture(object: &(impl Saved + ?Sized), scratch: &mut Vec<u8>) -> Result<Self, (String, String)> {
        let refuse = |reason: &dyn fmt::Display| (object.__id().to_string(), reason.to_string());
        scratch.clear();
        write!(scratch, "{}", object.__id()).map_err(|error| refuse(&error))?;
        let id_len = scratch.len();
        object.__save(scratch).map_err(|error| refuse(&error))?;
        let text = str::from_utf8(scratch).map_err(|error| refuse(&error))?.into();
        Ok(Self { text, id_len, class: object.__class().into() })
    }

    #[inline]
    pub fn id(&self) -> &str {
        &self.text[..self.id_len]
    }

    pub fn class(&self) -> &str {
        &self.class
    }

    pub fn state(&self) -> &str {
        &self.text[self.id_len..]
    }
}

impl Borrow<str> for Entry {
    fn borrow(&self) -> &str {
        self.id()
    }
}

impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.id().cmp(other.id())
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {} {}", self.id(), self.class, self.state())
    }
}
