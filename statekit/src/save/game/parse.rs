//! Reads a save, from its file or from a game's own save.

use std::collections::{BTreeMap, btree_map};
use std::marker::PhantomData;
use std::prelude::rust_2024::*;
use std::{fmt, format};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::format::{FIRST_VERSION, FORMAT, NEWEST_VERSION, VERSION_WITH_FIELDS, newer_version};
use super::level::{Entry, Level, Packed};
use super::part::{Fields, State};
use super::save_game::SaveGame;

pub fn parse_file(json: &str) -> serde_json::Result<SaveGame> {
    serde_json::from_str::<Document<true>>(json).map(|document| document.levels.0)
}

pub fn parse_embedded<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SaveGame, D::Error> {
    deserializer.deserialize_struct("SaveGame", &["format", "version", "levels"], Embedded)
}

/// Where its parts have names, each version is a part of the next.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a statekit save")]
struct Document<const IN_FILE: bool> {
    #[serde(rename = "format")]
    _format: KnownFormat,
    #[serde(rename = "version")]
    _version: KnownVersion,
    levels: Levels<Object<IN_FILE>>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct KnownFormat;

impl TryFrom<String> for KnownFormat {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        if name == FORMAT { Ok(Self) } else { Err("this is not a statekit save") }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "u32")]
struct KnownVersion(u32);

impl TryFrom<u32> for KnownVersion {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            0 => Err("there is no format version 0".into()),
            FIRST_VERSION..=NEWEST_VERSION => Ok(Self(version)),
            _ => Err(newer_version(version.into())),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object's `class` and `state`")]
struct Object<const IN_FILE: bool> {
    #[serde(default)]
    class: String,
    #[serde(default)]
    state: State<IN_FILE>,
    #[serde(default)]
    fields: Fields<IN_FILE>,
    #[serde(default)]
    gone: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Object")]
struct ObjectOfVersion1 {
    class: String,
    state: State<false>,
}

#[derive(Deserialize)]
#[serde(rename = "Object")]
struct ObjectOfVersion2 {
    class: String,
    state: State<false>,
    #[serde(default)]
    fields: Fields<false>,
}

trait HasEntry {
    fn entry<'a>(&'a self, id: &'a str) -> Entry<'a>;

    fn missing_field(&self) -> Option<&'static str> {
        None
    }
}

impl<const IN_FILE: bool> HasEntry for Object<IN_FILE> {
    fn entry<'a>(&'a self, id: &'a str) -> Entry<'a> {
        if self.gone {
            Entry::gone(id)
        } else {
            Entry { id, class: &self.class, state: &self.state.0, fields: &self.fields.0 }
        }
    }

    fn missing_field(&self) -> Option<&'static str> {
        [("class", &self.class), ("state", &self.state.0)]
            .iter()
            .find(|(_, it)| it.is_empty() && !self.gone)
            .map(|it| it.0)
    }
}

impl HasEntry for ObjectOfVersion1 {
    fn entry<'a>(&'a self, id: &'a str) -> Entry<'a> {
        Entry { id, class: &self.class, state: &self.state.0, fields: "" }
    }
}

impl HasEntry for ObjectOfVersion2 {
    fn entry<'a>(&'a self, id: &'a str) -> Entry<'a> {
        Entry { id, class: &self.class, state: &self.state.0, fields: &self.fields.0 }
    }
}

/// An object that lacks none of its parts.
struct Whole<O>(O);

impl<'de, O: Deserialize<'de> + HasEntry> Deserialize<'de> for Whole<O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let object = O::deserialize(deserializer)?;
        object.missing_field().map_or(Ok(Self(object)), |field| Err(Error::missing_field(field)))
    }
}

#[derive(Deserialize)]
#[serde(from = "Unique<Unique<Whole<O>>>", bound = "O: Deserialize<'de> + HasEntry")]
struct Levels<O>(SaveGame, PhantomData<O>);

impl<O: HasEntry> From<Unique<Unique<Whole<O>>>> for Levels<O> {
    fn from(Unique(levels): Unique<Unique<Whole<O>>>) -> Self {
        let level = |Unique(objects): Unique<Whole<O>>| {
            Level::from(Packed::from_iter(objects.iter().map(|(id, object)| object.0.entry(id))))
        };
        Self(
            SaveGame { levels: levels.into_iter().map(|(name, objects)| (name, level(objects))).collect() },
            PhantomData,
        )
    }
}

/// A map that refuses a name which comes twice.
struct Unique<V>(BTreeMap<String, V>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Unique<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(BTreeMap::new()))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Unique<V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of levels, or of a level's objects")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(name) = map.next_key()? {
            match self.0.entry(name) {
                btree_map::Entry::Vacant(free) => free.insert(map.next_value()?),
                btree_map::Entry::Occupied(taken) => {
                    return Err(Error::custom(format!("`{}` is given twice", taken.key())));
                }
            };
        }
        Ok(self)
    }
}

/// In a format that has no names for its parts, the version tells how many an object has.
struct Embedded;

impl<'de> Visitor<'de> for Embedded {
    type Value = SaveGame;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a statekit save")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<SaveGame, S::Error> {
        let short = |found| Error::invalid_length(found, &self);
        let KnownFormat = parts.next_element()?.ok_or_else(|| short(0))?;
        let save = match parts.next_element()?.ok_or_else(|| short(1))? {
            KnownVersion(FIRST_VERSION) => parts.next_element::<Levels<ObjectOfVersion1>>()?.map(|levels| levels.0),
            KnownVersion(VERSION_WITH_FIELDS) => {
                parts.next_element::<Levels<ObjectOfVersion2>>()?.map(|levels| levels.0)
            }
            KnownVersion(_) => parts.next_element::<Levels<Object<false>>>()?.map(|levels| levels.0),
        };
        save.ok_or_else(|| short(2))
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<SaveGame, M::Error> {
        Document::<false>::deserialize(MapAccessDeserializer::new(map)).map(|document| document.levels.0)
    }
}
