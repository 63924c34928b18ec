//! A save as a field of a game's own save.
//!
//! It differs from the file in one thing. A file has an object's state and fields as JSON, while an embedded save has
//! strings: the state's name, or JSON as text. No other format then has to hold a `null`, a 128-bit number or a value
//! of unknown type.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::format::{FORMAT, NEWEST_VERSION};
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
    fields: &'a str,
    gone: bool,
}

impl Serialize for SaveGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let levels = self.levels.iter().map(|(name, level)| (name.as_str(), Objects(level))).collect();
        Document { format: FORMAT, version: NEWEST_VERSION, levels }.serialize(serializer)
    }
}

struct Objects<'a>(&'a Level);

impl Serialize for Objects<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length first.
        let entries: Vec<_> = self.0.iter().collect();
        serializer.collect_map(entries.into_iter().map(|entry| {
            // Parsing succeeds for a bare name, which loses its quotes that way.
            let name = entry.state.starts_with('"').then(|| serde_json::from_str(entry.state).ok()).flatten();
            let state = name.map_or(Cow::Borrowed(entry.state), Cow::Owned);
            let fields = if entry.fields.is_empty() { NO_FIELDS } else { entry.fields };
            (entry.id, Object { class: entry.class, state, fields, gone: entry.is_gone() })
        }))
    }
}

impl<'de> Deserialize<'de> for SaveGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_embedded(deserializer)
    }
}
