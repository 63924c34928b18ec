//! Hands a visitor the items of a list, a map or a variant.

use std::prelude::rust_2024::*;
use std::{format, vec};

use serde::de::value::{BytesDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

use super::fault::Fault;
use super::reader::{At, Reader, Step};
use super::stand_in::StandIn;
use super::value::Value;
use super::view::{Item, Key};

/// What holds more keys and values than this, at any depth, is cut short in the trials of one field.
const LARGE: usize = 96;

pub type Names = &'static [&'static str];

pub struct Items<'r, 'a> {
    holder: Reader<'r, 'a>,
    /// Its place in the trail.
    depth: usize,
    known: Option<Names>,
    rest: vec::IntoIter<Item<'a>>,
    current: Option<Item<'a>>,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn visit_list<'de, V: Visitor<'de>>(self, items: Vec<Item<'a>>, visitor: V) -> Result<V::Value, Fault> {
        let len = items.len();
        self.enter(items, None, |elements| match (visitor.visit_seq(&mut *elements)?, elements.rest.len()) {
            (value, 0) => Ok(value),
            (_, left) => Err(Fault::invalid_length(len, &format!("a list of {}", len - left).as_str())),
        })
    }

    pub fn visit_fields<'de, V: Visitor<'de>>(self, known: Option<Names>, visitor: V) -> Result<V::Value, Fault> {
        match self.is_spoiled() {
            true => visit_spoiled(visitor),
            false => self.enter(self.view.items(self.value), known, |fields| visitor.visit_map(fields)),
        }
    }

    /// Reads the contents of a variant.
    pub fn within<T>(self, contents: Item<'a>, read: impl FnOnce(Self) -> Result<T, Fault>) -> Result<T, Fault> {
        self.enter(Vec::new(), None, |variant| {
            variant.step(At::Variant(contents), || read(variant.reader(contents.value, false)))
        })
    }

    fn enter<T>(
        self,
        items: Vec<Item<'a>>,
        known: Option<Names>,
        visit: impl FnOnce(&mut Items<'r, 'a>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut notes = self.notes.borrow_mut();
        let (depth, progress) = (notes.trail.len(), notes.progress);
        notes.trail.push(Step { holder: self.value, at: At::Holder });
        drop(notes);
        let value = visit(&mut Items { holder: self, depth, known, rest: items.into_iter(), current: None })?;
        let notes = &mut *self.notes.borrow_mut();
        notes.trail.truncate(depth + 1);
        if notes.progress - progress > LARGE {
            notes.large.push(notes.trail.clone());
        }
        notes.trail.pop();
        Ok(value)
    }
}

/// A newtype around bytes that are not text.
pub fn visit_spoiled<'de, V: Visitor<'de>>(visitor: V) -> Result<V::Value, Fault> {
    visitor.visit_newtype_struct(BytesDeserializer::new(&[0xff]))
}

impl<'r, 'a> Items<'r, 'a> {
    fn reader(&self, value: &'a Value, is_key: bool) -> Reader<'r, 'a> {
        Reader { value, is_key, ..self.holder }
    }

    fn step<T>(&self, at: At<'a>, read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
        let move_to = |at| {
            let mut notes = self.holder.notes.borrow_mut();
            // The user's type may have dropped a fault further in.
            notes.trail.truncate(self.depth + 1);
            notes.trail[self.depth].at = at;
            notes.progress += usize::from(matches!(at, At::Holder));
        };
        move_to(at);
        read().inspect(|_| move_to(At::Holder))
    }
}

impl<'de> SeqAccess<'de> for Items<'_, '_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.current = self.rest.next();
        self.current.map(|_| self.next_value_seed(seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

impl<'de> MapAccess<'de> for Items<'_, '_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.current = self.rest.next();
        let Some(item) = self.current else { return Ok(None) };
        let read = || match (item.key, self.known) {
            (Key::Written(key), None) => seed.deserialize(self.reader(key, true)),
            (Key::Written(key), Some(known)) => match key.to_name(known) {
                name if known.contains(&name.as_str()) => seed.deserialize(StrDeserializer::new(&name)),
                // It would silently take the inherited value or the default.
                name => Err(Fault::unknown_field(&name, known)),
            },
            _ => seed.deserialize(StrDeserializer::new(&item.name())),
        };
        self.step(At::Key(item), read).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let item = self.current.ok_or_else(|| Fault::custom("a value was asked for before its key"))?;
        let is_unlisted = self.known.is_none() && matches!(item.key, Key::Written(_));
        self.step(if is_unlisted { At::UnlistedValue(item) } else { At::Value(item) }, || match item.has_stand_in {
            true => seed.deserialize(StandIn::NEW),
            false => seed.deserialize(self.reader(item.value, false)),
        })
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}
