//! Saves and loads an object's `#[saved]` fields, as a JSON map by name.

use std::prelude::rust_2024::*;
use std::{fmt, format, iter, vec};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::json::{self, Reading};
use crate::state::saved::{FieldVisitor, SavedFields, SavedValue};

/// Starts the name of a field that an engine's plugin has added.
pub const EXTRA: char = '@';

/// Appends nothing for a class that has no such fields.
pub fn append<C: SavedFields>(text: &mut Vec<u8>, object: &C) -> Result<(), String> {
    if names::<C>().next().is_none() {
        return Ok(());
    }
    json::append(text, &FieldsOf(object)).map_err(|misfit| misfit.message(""))
}

#[cfg(feature = "host")]
pub fn check_numbers<C: SavedFields>(object: &C, check: json::NumberCheck) -> Result<(), String> {
    json::survey(&FieldsOf(object), check).map(drop).map_err(|misfit| misfit.message(""))
}

/// The name and the aliases of each field.
pub fn names<C: SavedFields>() -> impl Iterator<Item = Names> {
    let mut names = Vec::new();
    C::visit_fields(&mut names);
    names.into_iter()
}

type Names = (&'static str, &'static [&'static str]);

impl<C> FieldVisitor<'_, C> for Vec<Names> {
    fn field<T>(&mut self, name: &'static str, aliases: &'static [&str], _: fn(&C) -> &T, _: fn(&mut C) -> &mut T) {
        self.push((name, aliases));
    }
}

struct FieldsOf<'a, C>(&'a C);

impl<C: SavedFields> Serialize for FieldsOf<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut writer = Writer { object: self.0, map: serializer.serialize_map(None)?, outcome: Ok(()) };
        C::visit_fields(&mut writer);
        writer.outcome.and_then(|()| writer.map.end())
    }
}

struct Writer<'a, C, M: SerializeMap> {
    object: &'a C,
    map: M,
    outcome: Result<(), M::Error>,
}

impl<C, M: SerializeMap> FieldVisitor<'_, C> for Writer<'_, C, M> {
    fn field<T: SavedValue>(&mut self, name: &str, _: &[&str], get: fn(&C) -> &T, _: fn(&mut C) -> &mut T) {
        if self.outcome.is_ok() {
            self.outcome = self.map.serialize_entry(name, get(self.object));
        }
    }
}

/// Gives one field the value that was read for it.
pub type Assignment<'a, C> = Box<dyn FnOnce(&mut C) + 'a>;

/// Reads the fields that both the save and the class have.
pub fn read<'a, C: SavedFields + 'a>(fields: &str, reading: &mut Reading) -> Result<Vec<Assignment<'a, C>>, String> {
    if fields.is_empty() {
        return Ok(Vec::new());
    }
    let saved =
        serde_json::Deserializer::from_str(fields).deserialize_map(Pairs).map_err(|error| json::reason(&error))?;
    let mut loader = Loader { is_taken: vec![false; saved.len()], saved, reading, read: Vec::new() };
    C::visit_fields(&mut loader);
    let dropped =
        loader.saved.iter().zip(loader.is_taken).filter(|((name, _), is_taken)| !is_taken && !name.starts_with(EXTRA));
    loader.reading.adjustments.extend(dropped.map(|((name, _), _)| format!("the field `{name}` is dropped")));
    loader.read.into_iter().collect()
}

struct Loader<'a, 'json, C> {
    saved: Vec<(String, &'json RawValue)>,
    is_taken: Vec<bool>,
    reading: &'json mut Reading,
    read: Vec<Result<Assignment<'a, C>, String>>,
}

impl<'a, C: 'a> FieldVisitor<'a, C> for Loader<'a, '_, C> {
    fn field<T: SavedValue + 'a>(
        &mut self,
        name: &str,
        aliases: &[&str],
        _: fn(&C) -> &T,
        field: fn(&mut C) -> &mut T,
    ) {
        let saved_as = |name: &str| self.saved.iter().position(|(saved, _)| saved == name);
        let Some(place) = saved_as(name).or_else(|| aliases.iter().find_map(|alias| saved_as(alias))) else { return };
        let (saved_name, value) = &self.saved[place];
        if self.saved[place + 1..].iter().any(|(later, _)| later == saved_name) {
            return self.read.push(Err(format!("the field `{saved_name}` is given twice")));
        }
        self.is_taken[place] = true;
        self.read.push(match self.reading.parse::<T>(value.get()) {
            Ok(value) => Ok(Box::new(move |object| *field(object) = value)),
            Err(misfit) => Err(format!("in the field {}", misfit.at_path(name))),
        });
    }
}

/// Unlike a map, it keeps both values of a name that comes twice.
struct Pairs;

impl<'json> Visitor<'json> for Pairs {
    type Value = Vec<(String, &'json RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of fields")
    }

    fn visit_map<M: MapAccess<'json>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
