//! Hands a visitor the elements of a list.

use std::prelude::rust_2024::*;
use std::{format, vec};

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};

use super::attempt::Patch;
use super::fault::{Fault, Step};
use super::reader::{Reader, Role};
use super::value::Value;

pub fn visit_elements<'a, 'de, V: Visitor<'de>>(
    holder: &Reader<'a>,
    list: impl Iterator<Item = &'a Value>,
    visitor: V,
) -> Result<V::Value, Fault> {
    let readers =
        list.map(|element| Reader::child(holder.attempt, holder.layer.with(element), Role::Plain)).enumerate();
    let kept: Vec<_> = readers.filter(|(_, reader)| holder.attempt.patch(reader.site) != Some(Patch::Omit)).collect();
    let (len, mut elements) = (kept.len(), Elements(kept.into_iter()));
    let value = visitor.visit_seq(&mut elements)?;
    match elements.0.len() {
        0 => Ok(value),
        left => Err(Fault::invalid_length(len, &format!("a list of {}", len - left).as_str())),
    }
}

struct Elements<'a>(vec::IntoIter<(usize, Reader<'a>)>);

impl<'de> SeqAccess<'de> for Elements<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some((index, element)) = self.0.next() else { return Ok(None) };
        element.read(seed).map(Some).map_err(|fault| fault.under(Step::Index(index)))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}
