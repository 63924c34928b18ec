//! Reads the state or the fields of a saved object, as compact JSON.

use std::fmt;
use std::prelude::rust_2024::*;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::format::MAX_DEPTH;
use super::json;

pub const NO_FIELDS: &str = "{}";

/// In a file, serde_json can hand over a value with its digits untouched. Otherwise the format may be any.
#[derive(Default)]
pub struct State<const IN_FILE: bool>(pub String);

/// Empty if there are none.
#[derive(Default)]
pub struct Fields<const IN_FILE: bool>(pub String);

impl<'de, const IN_FILE: bool> Deserialize<'de> for State<IN_FILE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Part::State.read(IN_FILE, deserializer).map(Self)
    }
}

impl<'de, const IN_FILE: bool> Deserialize<'de> for Fields<IN_FILE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Part::Fields.read(IN_FILE, deserializer).map(|json| Self(if json == NO_FIELDS { String::new() } else { json }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    State,
    Fields,
}

impl Part {
    fn noun(self) -> &'static str {
        if self == Self::Fields { "`fields`" } else { "a state" }
    }

    fn wrong_shape<E: Error>(self) -> E {
        E::custom(if self == Self::Fields { "`fields` must be a map" } else { "a state must be a name or a map" })
    }

    fn read<'de, D: Deserializer<'de>>(self, in_file: bool, deserializer: D) -> Result<String, D::Error> {
        if in_file {
            self.raw_json(<&RawValue>::deserialize(deserializer)?.get())
        } else if deserializer.is_human_readable() {
            deserializer.deserialize_any(self)
        } else {
            // Not `deserialize_str`, which a format may refuse for text that it cannot lend. ciborium does past 4 KB.
            deserializer.deserialize_string(self)
        }
    }

    fn raw_json<E: Error>(self, json: &str) -> Result<String, E> {
        if json.starts_with('{') {
            return self.json_map(json);
        }
        if self == Self::State && json.starts_with('"') && !json.contains(['\\', '{']) {
            return Ok(json.into());
        }
        let text: String = serde_json::from_str(json).map_err(|_| self.wrong_shape::<E>())?;
        self.visit_str(&text)
    }

    /// Takes valid JSON. Drops the space between its tokens, and refuses it if it is nested too deep.
    fn json_map<E: Error>(self, json: &str) -> Result<String, E> {
        let mut text = String::with_capacity(json.len());
        let (mut copied, mut depth) = (0, 0);
        let mut bytes = json.bytes().enumerate();
        while let Some((place, byte)) = bytes.next() {
            match byte {
                b'"' => {
                    while let Some((_, b'\\')) = bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\')) {
                        bytes.next();
                    }
                }
                b' ' | b'\t' | b'\n' | b'\r' => {
                    text.push_str(&json[copied..place]);
                    copied = place + 1;
                }
                b'[' | b'{' if depth == MAX_DEPTH => {
                    let part = self.noun();
                    return Err(E::custom(format_args!("{part} is nested more than {MAX_DEPTH} levels deep")));
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
        }
        Ok(text + &json[copied..])
    }
}

impl<'de> Visitor<'de> for Part {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Fields { "the JSON of an object's fields" } else { "a state's name or its JSON" })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<String, E> {
        if text.starts_with('{') {
            serde_json::from_str::<IgnoredAny>(text)
                .map_err(|error| E::custom(format_args!("in {}: {}", self.noun(), json::reason(&error))))?;
            return self.json_map(text);
        }
        if self == Self::State { serde_json::to_string(text).map_err(E::custom) } else { Err(self.wrong_shape()) }
    }

    // Some binary formats do not tell text from bytes.
    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<String, E> {
        let text = str::from_utf8(bytes).map_err(|_| E::invalid_value(Unexpected::Bytes(bytes), &self))?;
        self.visit_str(text)
    }

    // This is what lets a game read a save's file through serde.
    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<String, M::Error> {
        let json = serde_json::to_string(&serde_transcode::Transcoder::new(MapAccessDeserializer::new(map)));
        self.json_map(&json.map_err(M::Error::custom)?)
    }
}
