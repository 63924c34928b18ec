//! Reads a table's entries as they are written, and checks their names.

use std::collections::BTreeMap;
use std::fmt;
use std::prelude::rust_2024::*;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::inherit::Layer;
use super::suggest;
use super::value::{Buffered, Value};
use crate::meta::catalog::{Catalog, NONE};

const ALL_STATES: &str = "*";

pub struct Entries {
    catalog: &'static Catalog,
    /// By the state's key, with the name as it was written. `"*"` is under `NONE`.
    written: BTreeMap<u16, (String, Value)>,
}

impl Entries {
    pub fn new(catalog: &'static Catalog) -> Self {
        Self { catalog, written: BTreeMap::new() }
    }

    /// The entries that apply to a state, nearest first.
    pub fn inherited_by(&self, key: u16) -> Vec<Layer<'_>> {
        let written = self.catalog.lineage(key).chain([NONE]).filter_map(|key| self.written.get(&key));
        written.map(|(name, value)| Layer { name, value }).collect()
    }
}

impl<'de> DeserializeSeed<'de> for Entries {
    type Value = Self;

    // Not `deserialize_map`, which in RON would refuse a table written as a struct.
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map from the states of `{}` to their properties", self.catalog.class)
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, name)) = map.next_key_seed(NewName(&self))? {
            let Buffered::Value(value) = map.next_value()?;
            self.written.insert(key, (name, value));
        }
        Ok(self)
    }
}

/// Checks a name while it is being read, so that the format's error points at it.
struct NewName<'a>(&'a Entries);

impl<'de> DeserializeSeed<'de> for NewName<'_> {
    type Value = (u16, String);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let Entries { catalog, written } = self.0;
        let Buffered::Value(Value::Text(name)) = serde::Deserialize::deserialize(deserializer)? else {
            return Err(Error::custom("expected the name of a state"));
        };
        let Some(key) = catalog.find(&name).or((name == ALL_STATES).then_some(NONE)) else {
            let hint = suggest(&name, catalog.names.iter().copied());
            return Err(Error::custom(format_args!("`{}` has no state `{name}`; {hint}", catalog.class)));
        };
        match written.get(&key) {
            None => Ok((key, name)),
            Some((earlier, _)) if *earlier == name => Err(Error::custom(format_args!("`{name}` is given twice"))),
            Some((earlier, _)) => Err(Error::custom(format_args!(
                "the state `{}` is given twice, as `{earlier}` and as `{name}`",
                catalog.name(key)
            ))),
        }
    }
}
