//! Takes a table's entries from its format, as they are written.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::{fmt, format};

use serde::de::{Deserializer, Error, MapAccess, Visitor};

use super::mistakes::Mistakes;
use super::read::ron::Syntax;
use super::read::value::Value;
use super::shape::{Kind, Shape};
use crate::meta::catalog::Catalog;

pub const OBJECT_MARK: char = '@';
/// By this key a text editor finds the schema of a JSON file.
const SCHEMA: &str = "$schema";
pub const RESERVED: [&str; 3] = ["extends", "alias", "on"];

pub struct Entry {
    /// The id of the object that it is for, if not for the whole class.
    pub object: Option<String>,
    /// The name of its state as it was written.
    pub name: String,
    /// `None` if it has only the reserved keys.
    pub value: Option<Value>,
    pub extends: Option<Value>,
    pub alias: Option<Value>,
    pub on: Option<Value>,
}

impl Entry {
    pub fn whose(&self) -> (Option<&str>, &str) {
        (self.object.as_deref(), &self.name)
    }
}

pub struct Written {
    pub syntax: Syntax,
    pub entries: Vec<Entry>,
    /// Each object's id, and its key as it was written.
    pub objects: BTreeMap<String, String>,
}

pub struct Form<'a> {
    pub catalog: &'static Catalog,
    pub shape: &'a Shape,
    /// Whether the keys in [`RESERVED`] are the table's own.
    pub has_rules: bool,
}

impl Form<'_> {
    pub fn read<'de, D: Deserializer<'de>>(&self, format: D, mistakes: &mut Mistakes) -> Result<Written, D::Error> {
        // Not `deserialize_map`, which in RON would refuse a table written as a struct.
        let keys = format.deserialize_any(Keys(self.catalog.class))?;
        Ok(self.entries(keys, Syntax::of_format::<D::Error>(), mistakes))
    }

    fn entries(&self, keys: Vec<(Value, Value)>, syntax: Syntax, mistakes: &mut Mistakes) -> Written {
        let mut written = Written { syntax, entries: Vec::new(), objects: BTreeMap::new() };
        for (key, value) in keys {
            let name = key.to_name(self.catalog.names);
            match (name.trim_start().strip_prefix(OBJECT_MARK).map(str::trim), value) {
                _ if name == SCHEMA => {}
                (None, value) => written.entries.push(self.entry(None, name, value, syntax, mistakes)),
                (Some(""), _) => {
                    mistakes.add(None, format_args!("`{name}` names no object; write its id after the `@`"))
                }
                (Some(id), _) if written.objects.insert(id.into(), name.clone()).is_some() => {
                    mistakes.add(None, format_args!("`@{id}` is given twice"));
                }
                (Some(id), Value::Map(states)) => written.entries.extend(states.into_iter().map(|(key, value)| {
                    self.entry(Some(id.into()), key.to_name(self.catalog.names), value, syntax, mistakes)
                })),
                (Some(_), Value::Unit) => {}
                (Some(id), _) => mistakes.add(Some(id), "expected a map from states to their properties"),
            }
        }
        if let (Kind::Struct(fields), true) = (self.shape.kind, self.has_rules) {
            for field in fields.iter().filter(|field| RESERVED.contains(field)) {
                let reason = format!("a table with rules keeps the key `{field}`; rename that property in Rust");
                mistakes.add(None, reason);
            }
        }
        written
    }

    fn entry(&self, object: Option<String>, name: String, value: Value, syntax: Syntax, out: &mut Mistakes) -> Entry {
        let mut value = self.shape.unwrapped(&value, syntax).unwrap_or(value);
        let mut reserved = [None, None, None];
        if let Value::Map(fields) = &mut value
            && self.has_rules
        {
            for (word, found) in RESERVED.into_iter().zip(&mut reserved) {
                let mut values = fields.extract_if(.., |(key, _)| key.as_text() == Some(word));
                *found = values.next().map(|(_, value)| value);
                if values.count() > 0 {
                    out.add(object.as_deref(), format_args!("in the state `{name}`: duplicate field `{word}`"));
                }
            }
        }
        let is_used_up = reserved.iter().any(Option::is_some) && value.fields().is_some_and(<[_]>::is_empty);
        let [extends, alias, on] = reserved;
        Entry { object, name, value: (!is_used_up).then_some(value), extends, alias, on }
    }
}

/// The keys of the table of this class, with their values.
struct Keys(&'static str);

impl<'de> Visitor<'de> for Keys {
    type Value = Vec<(Value, Value)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map from the states of `{}` to their properties", self.0)
    }

    // RON's `()`, and an empty file in YAML.
    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key::<Value>()? {
            let place = |error| format!("in the entry `{key}` (in the table of `{}`): {error}", self.0);
            let value = map.next_value().map_err(|error| M::Error::custom(place(error)))?;
            entries.push((key, value));
        }
        Ok(entries)
    }
}
