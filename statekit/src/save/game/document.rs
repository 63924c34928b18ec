//! The shape of a save in serde's terms, shared by its file and by a game's own save that embeds it.
//!
//! The two differ in one thing. A file has each state as JSON, while an embedded save has a string: the state's name,
//! or its JSON as text. No other format then has to hold a `null`, a 128-bit number or a value of unknown type.

use std::borrow::Cow;
use std::collections::{BTreeMap, btree_map};
use std::marker::PhantomData;
use std::prelude::rust_2024::*;
use std::{fmt, format};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::level::Entry;
use super::{FORMAT, Level, MAX_DEPTH, SaveGame, VERSION};

#[derive(Serialize, Deserialize)]
#[serde(rename = "SaveGame", expecting = "a statekit save", deny_unknown_fields)]
pub struct Document<L> {
    #[serde(deserialize_with = "known_format")]
    format: Cow<'static, str>,
    #[serde(deserialize_with = "known_version")]
    version: u32,
    levels: L,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Object", expecting = "an object's `class` and `state`", deny_unknown_fields)]
pub struct Object<'a, S> {
    class: Cow<'a, str>,
    state: S,
}

/// A save as it is read, with its states in the form `S`.
pub type Parsed<S> = Document<Unique<Unique<Object<'static, S>>>>;

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Cow<'static, str>, D::Error> {
    let known = String::deserialize(deserializer)? == FORMAT;
    if known { Ok(FORMAT.into()) } else { Err(Error::custom("this is not a statekit save")) }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        0 => Err(Error::custom("there is no format version 0")),
        version => Err(Error::custom(newer_version(version.into()))),
    }
}

pub fn newer_version(version: u64) -> String {
    format!("the save has format version {version}, which is newer than the version {VERSION} that this game reads")
}

impl<S: AsRef<str>> Parsed<S> {
    pub fn into_save(self) -> SaveGame {
        let level = |objects: Unique<Object<S>>| {
            let entries = objects.0.iter();
            Level::from_sorted(entries.map(|(id, object)| Entry {
                id,
                class: &object.class,
                state: object.state.as_ref(),
            }))
        };
        SaveGame { levels: self.levels.0.into_iter().map(|(name, objects)| (name, level(objects))).collect() }
    }
}

impl Serialize for SaveGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let levels: BTreeMap<_, _> = self.levels.iter().map(|(name, level)| (name, Objects(level))).collect();
        Document { format: FORMAT.into(), version: VERSION, levels }.serialize(serializer)
    }
}

struct Objects<'a>(&'a Level);

impl Serialize for Objects<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length first.
        let entries: Vec<_> = self.0.iter().collect();
        serializer.collect_map(entries.into_iter().map(|entry| {
            // Parsing succeeds for a bare name, which loses its quotes that way.
            let json = entry.state;
            let name = json.starts_with('"').then(|| serde_json::from_str(json).ok()).flatten();
            (entry.id, Object { class: entry.class.into(), state: name.map_or(Cow::Borrowed(json), Cow::Owned) })
        }))
    }
}

impl<'de> Deserialize<'de> for SaveGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Parsed::<EmbeddedState>::deserialize(deserializer).map(Parsed::into_save)
    }
}

/// A map that refuses a key which comes twice.
pub struct Unique<V>(BTreeMap<String, V>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Unique<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(UniqueVisitor(PhantomData))
    }
}

struct UniqueVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for UniqueVisitor<V> {
    type Value = Unique<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of levels or of objects")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Unique<V>, M::Error> {
        let mut values = BTreeMap::new();
        while let Some(key) = map.next_key()? {
            match values.entry(key) {
                btree_map::Entry::Vacant(free) => free.insert(map.next_value()?),
                btree_map::Entry::Occupied(taken) => {
                    return Err(Error::custom(format_args!("`{}` is given twice", taken.key())));
                }
            };
        }
        Ok(Unique(values))
    }
}

/// A state's JSON, read from any format.
struct EmbeddedState(String);

/// A state's JSON, read from JSON with its digits untouched.
pub struct FileState(String);

impl AsRef<str> for EmbeddedState {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for FileState {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for EmbeddedState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = deserializer.is_human_readable();
        if text { deserializer.deserialize_any(StateVisitor) } else { deserializer.deserialize_str(StateVisitor) }
            .map(Self)
    }
}

impl<'de> Deserialize<'de> for FileState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        if json.starts_with('{') {
            return compact(json).map(Self);
        }
        let text: String = serde_json::from_str(json).map_err(|_| Error::custom("a state must be a name or a map"))?;
        StateVisitor.visit_str(&text).map(Self)
    }
}

struct StateVisitor;

impl<'de> Visitor<'de> for StateVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a state's name or its JSON")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<String, E> {
        if !text.starts_with('{') {
            return serde_json::to_string(text).map_err(E::custom);
        }
        serde_json::from_str::<IgnoredAny>(text).map_err(|error| E::custom(format_args!("in a state: {error}")))?;
        compact(text)
    }

    // This is what lets a game read a save's file through serde.
    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<String, M::Error> {
        let json = serde_json::to_string(&serde_transcode::Transcoder::new(MapAccessDeserializer::new(map)));
        compact(&json.map_err(Error::custom)?)
    }
}

/// Drops the space between the tokens of valid JSON, and refuses it if it is nested too deep.
fn compact<E: Error>(json: &str) -> Result<String, E> {
    let (mut kept, mut depth, mut in_string, mut escaped) = (String::with_capacity(json.len()), 0, false, false);
    for character in json.chars() {
        match character {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' => in_string = !in_string,
            _ if in_string => {}
            ' ' | '\t' | '\n' | '\r' => continue,
            '[' | '{' if depth == MAX_DEPTH => {
                return Err(E::custom(format_args!("a state is nested more than {MAX_DEPTH} levels deep")));
            }
            '[' | '{' => depth += 1,
            ']' | '}' => depth -= 1,
            _ => {}
        }
        kept.push(character);
    }
    Ok(kept)
}
