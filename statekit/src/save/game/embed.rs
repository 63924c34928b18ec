//! A save as a field of a game's own save.
//!
//! It differs from the file in one thing. A file has an object's state and fields as JSON, while an embedded save has
//! strings: the state's name, or JSON as text. No other format then has to hold a `null`, a 128-bit number or a value
//! of unknown type.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::format::{FORMAT, VERSION_WITH_FIELDS};
use super::level::Level;
use super::parse::parse_embedded;
use super::part::NO_FIELDS;
use super::save_game::SaveGame;

#[derive(Serialize)]
#[serde(rename = "SaveGame")]
struct Document<'a> {
    format: &'a str,
    version: u32,
    levels: BTreeMap<&'a str, Objects<'a>>,
}

#[derive(Serialize)]
struct Object<'a> {
    class: &'a str,
    state: Cow<'a, str>,
    /// All objects of a save have it or none has, since a binary format goes by the version alone.
    #[serde(skip_serializing_if = "str::is_empty")]
    fields: &'a str,
}

impl Serialize for SaveGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let version = self.version();
        let levels = self.levels.iter().map(|(name, level)| (name.as_str(), Objects { level, version })).collect();
        Document { format: FORMAT, version, levels }.serialize(serializer)
    }
}

struct Objects<'a> {
    level: &'a Level,
    version: u32,
}

impl Serialize for Objects<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length first.
        let entries: Vec<_> = self.level.iter().collect();
        serializer.collect_map(entries.into_iter().map(|entry| {
            // Parsing succeeds for a bare name, which loses its quotes that way.
            let name = entry.state.starts_with('"').then(|| serde_json::from_str(entry.state).ok()).flatten();
            let state = name.map_or(Cow::Borrowed(entry.state), Cow::Owned);
            let is_padded = entry.fields.is_empty() && self.version >= VERSION_WITH_FIELDS;
            (entry.id, Object { class: entry.class, state, fields: if is_padded { NO_FIELDS } else { entry.fields } })
        }))
    }
}

impl<'de> Deserialize<'de> for SaveGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_embedded(deserializer)
    }
}
