//! Hands a visitor the fields of a struct or a map, with those that it inherits.

use std::cmp::Reverse;
use std::prelude::rust_2024::*;
use std::{iter, vec};

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};

use super::attempt::{Attempt, Patch, TopField};
use super::fault::{Cause, Fault, Site, Step};
use super::inherit::{Field, all_fields, layers_of_variant};
use super::reader::{Names, Reader, Role};
use super::stand_in::StandIn;
use super::value::Value;
use super::visitors::is_unordered_map;

/// What the user's type asked for.
#[derive(Clone, Copy)]
pub enum Wanted {
    Struct(Names),
    Map,
    Anything,
}

pub fn visit_fields<'de, V: Visitor<'de>>(holder: Reader<'_>, wanted: Wanted, visitor: V) -> Result<V::Value, Fault> {
    let Reader { attempt, site, .. } = holder;
    let layers: Vec<_> = iter::once(holder.layer).chain(holder.inherited).collect();
    if let Some(tag) = attempt.tag.filter(|_| site == Site::WHOLE) {
        attempt.layers_of_variant.set(Some(layers_of_variant(&layers, tag)));
    }
    let mut fields = all_fields(&layers)?;
    if is_unordered_map::<V>() {
        fields.retain(|field| attempt.is_in_focus(field.layer.site()));
    }
    fields.retain(|field| attempt.patch(field.layer.site()) != Some(Patch::Omit));
    fields.iter().try_for_each(|field| check_known(attempt, field, wanted))?;
    fields.retain(|field| !field.is_overridden);

    if site == Site::WHOLE {
        let note = |field: &Field<'_>| TopField {
            site: field.layer.site(),
            key: field.key.to_string(),
            distance: field.distance,
        };
        attempt.top_fields.replace(fields.iter().map(note).collect());
    }
    if is_unordered_map::<V>() {
        // Two spellings can be one key, and a map keeps the later value.
        fields.sort_by_key(|field| Reverse(field.distance));
    }
    fields.extend(fields.iter().find(|field| attempt.patch(field.layer.site()) == Some(Patch::Repeat)).copied());

    let supplied = attempt.patches.supplied.iter().filter(|(holder, _)| *holder == site);
    let slots = fields.into_iter().map(Slot::Written).chain(supplied.map(|(_, name)| Slot::Supplied(name)));
    visitor.visit_map(Fields { attempt, wanted, slots: slots.collect::<Vec<_>>().into_iter(), current: None })
}

/// A misspelt field would silently take the inherited value or the default, so it is an error.
fn check_known(attempt: &Attempt<'_>, field: &Field<'_>, wanted: Wanted) -> Result<(), Fault> {
    let fault = match wanted {
        Wanted::Struct(known) if !field.key.as_name(known, attempt.dialect).is_some_and(|key| known.contains(&key)) => {
            Fault::unknown_field(&field.key.to_string(), known)
        }
        _ if attempt.patch(field.layer.site()) == Some(Patch::Refuse) => unread(field.key),
        _ => return Ok(()),
    };
    Err(fault.at(field.layer.site(), field.layer.entry))
}

pub fn unread(key: &Value) -> Fault {
    Fault::new(Cause::Unknown, format_args!("unknown field `{key}`; the variant that this is read as has none"))
}

#[derive(Clone, Copy)]
enum Slot<'a> {
    Written(Field<'a>),
    /// A missing field that gets a stand-in.
    Supplied(&'static str),
}

struct Fields<'a> {
    attempt: &'a Attempt<'a>,
    wanted: Wanted,
    slots: vec::IntoIter<Slot<'a>>,
    current: Option<Slot<'a>>,
}

impl<'de> MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.current = self.slots.next();
        let Field { key, layer, .. } = match self.current {
            None => return Ok(None),
            Some(Slot::Supplied(name)) => return seed.deserialize(StrDeserializer::new(name)).map(Some),
            Some(Slot::Written(field)) => field,
        };
        let name =
            if let Wanted::Struct(known) = self.wanted { key.as_name(known, self.attempt.dialect) } else { None };
        let read = match name {
            Some(name) => seed.deserialize(StrDeserializer::new(name)),
            None => seed.deserialize(Reader::child(self.attempt, layer.with(key), Role::Key)),
        };
        read.map(Some).map_err(|fault| fault.at(layer.site(), layer.entry).under(Step::Key(key.to_string())))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let Some(Slot::Written(Field { key, layer, distance, .. })) = self.current else {
            return seed.deserialize(StandIn::NEW).map_err(|_| StandIn::refused());
        };
        // An inherited field may be for other variants.
        let role =
            if matches!(self.wanted, Wanted::Anything) && distance == 0 { Role::Unlisted(key) } else { Role::Field };
        Reader::child(self.attempt, layer, role).read(seed).map_err(|fault| fault.under(Step::Key(key.to_string())))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.slots.len())
    }
}
