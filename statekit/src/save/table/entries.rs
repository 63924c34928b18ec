//! Reads a table's entries as they are written, and checks their names.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::{fmt, format};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use super::dialect::Dialect;
use super::mistakes::Mistakes;
use super::record::Record;
use super::suggest::{nearest, suggest};
use super::value::Value;
use crate::meta::catalog::{Catalog, NONE};

const ALL_STATES: &str = "*";
const OBJECT_MARK: char = '@';

pub struct Entry {
    /// The name of its state as it was written.
    pub name: String,
    /// The id of the object that it is for, if not for the whole class.
    pub object: Option<String>,
    pub value: Value,
}

/// The entries of the class or of one object, by the state's key. `"*"` is under `NONE`.
#[derive(Default)]
pub struct Entries(BTreeMap<u16, Entry>);

impl Entries {
    /// The entries that apply to a state, nearest first. `NONE` has `"*"` alone.
    pub fn inherited_by(&self, catalog: &Catalog, key: u16) -> Vec<&Entry> {
        let lineage = (key != NONE).then(|| catalog.lineage(key)).into_iter().flatten();
        lineage.chain([NONE]).filter_map(|key| self.0.get(&key)).collect()
    }
}

#[derive(Default)]
pub struct Written {
    pub states: Entries,
    pub objects: BTreeMap<String, Entries>,
}

/// The whole table, or with an `object` the map under its id.
pub struct Section<'a> {
    pub catalog: &'static Catalog,
    pub dialect: Dialect,
    pub object: Option<&'a str>,
    pub mistakes: &'a mut Mistakes,
}

enum Key {
    State(u16, String),
    Object(String),
    /// A name that is no state's, with the state that was likely meant.
    Misspelt(u16, String),
    Unusable,
}

impl Section<'_> {
    /// Also gives the format's own error for the first bad name, which may know its line.
    pub fn read<'de, M: MapAccess<'de>>(&mut self, mut map: M) -> Result<(Written, Option<M::Error>), M::Error> {
        let (mut written, mut misspelt, mut located) = (Written::default(), Vec::new(), None);
        loop {
            let mut key = None;
            match map.next_key_seed(CheckKey { section: self, written: &written, key: &mut key }) {
                Ok(_) => {}
                Err(error) if key.is_some() => located = located.or(Some(error)),
                Err(error) => return Err(error),
            }
            match key {
                Some(Key::State(state, name)) => _ = written.states.0.insert(state, self.entry(name, &mut map)?),
                Some(Key::Misspelt(state, name)) => misspelt.push((state, self.entry(name, &mut map)?)),
                Some(Key::Object(id)) => {
                    let object =
                        map.next_value_seed(Section { object: Some(&id), mistakes: self.mistakes, ..*self })?;
                    written.objects.insert(id, object);
                }
                Some(Key::Unusable) => _ = map.next_value::<IgnoredAny>()?,
                None => break,
            }
        }
        // So their fields are checked too, and those are not reported as missing from the state that was meant.
        for (state, entry) in misspelt {
            written.states.0.entry(state).or_insert(entry);
        }
        Ok((written, located))
    }

    fn entry<'de, M: MapAccess<'de>>(&self, name: String, map: &mut M) -> Result<Entry, M::Error> {
        match map.next_value_seed(Record(self.dialect)) {
            Ok(value) => Ok(Entry { name, object: self.object.map(String::from), value }),
            Err(error) => {
                let place = self.mistakes.line(self.object, format_args!("in the entry `{name}`"));
                Err(Error::custom(format_args!("{place}: {error}")))
            }
        }
    }

    /// What the key stands for, and what is wrong with it.
    fn check(&self, key: &Value, written: &Written) -> (Key, Option<String>) {
        let catalog = self.catalog;
        let name = key.as_name(catalog.names, self.dialect).map_or_else(|| key.to_string(), String::from);
        let given_twice = || (Key::Unusable, Some(format!("`{name}` is given twice")));
        if let Some(id) = name.strip_prefix(OBJECT_MARK).filter(|_| self.object.is_none()) {
            return if written.objects.contains_key(id) { given_twice() } else { (Key::Object(id.into()), None) };
        }
        let Some(state) = catalog.find(&name).or((name == ALL_STATES).then_some(NONE)) else {
            let mistake = format!("`{}` has no state `{name}`; {}", catalog.class, suggest(&name, catalog.names));
            let meant = nearest(&name, catalog.names).and_then(|nearest| catalog.find(nearest));
            return (meant.map_or(Key::Unusable, |state| Key::Misspelt(state, name)), Some(mistake));
        };
        match written.states.0.get(&state).map(|earlier| &earlier.name) {
            None => (Key::State(state, name), None),
            Some(earlier) if *earlier == name => given_twice(),
            Some(earlier) => {
                let state = catalog.name(state);
                (Key::Unusable, Some(format!("the state `{state}` is given twice, as `{earlier}` and as `{name}`")))
            }
        }
    }
}

/// Fails for a bad key once it has read all of it, so that the format can say where it is and still go on.
struct CheckKey<'a, 'b> {
    section: &'a mut Section<'b>,
    written: &'a Written,
    key: &'a mut Option<Key>,
}

impl<'de> DeserializeSeed<'de> for CheckKey<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self { section, written, key } = self;
        let (checked, mistake) = section.check(&Record(section.dialect).deserialize(deserializer)?, written);
        *key = Some(checked);
        let Some(mistake) = mistake else { return Ok(()) };
        section.mistakes.add(section.object, &mistake);
        Err(Error::custom(section.mistakes.line(section.object, mistake)))
    }
}

/// Reads the entries of one object.
impl<'de> DeserializeSeed<'de> for Section<'_> {
    type Value = Entries;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Entries, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Section<'_> {
    type Value = Entries;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (class, id) = (self.catalog.class, self.object.unwrap_or_default());
        write!(f, "a map from the states of `{class}` to the properties of the object `{id}`")
    }

    fn visit_unit<E: Error>(self) -> Result<Entries, E> {
        Ok(Entries::default())
    }

    fn visit_map<M: MapAccess<'de>>(mut self, map: M) -> Result<Entries, M::Error> {
        self.read(map).map(|(written, _)| written.states)
    }
}
