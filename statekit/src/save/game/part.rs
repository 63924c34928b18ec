//! Reads one part of a saved object onto the end of its level's text.

use std::fmt;
use std::prelude::rust_2024::*;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::format::MAX_DEPTH;
use super::json;

pub const NO_FIELDS: &str = "{}";

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// serde_json, which can hand over a value with its digits untouched.
    File,
    /// Any format.
    Embedded,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// An id or a class.
    Name,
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
}

pub struct Append<'a> {
    pub text: &'a mut String,
    pub part: Part,
    pub source: Source,
}

impl Append<'_> {
    fn raw_json<E: Error>(self, json: &str) -> Result<(), E> {
        if json.starts_with('{') {
            return self.json_map(json);
        }
        if self.part == Part::State && json.starts_with('"') && !json.contains(['\\', '{']) {
            self.text.push_str(json);
            return Ok(());
        }
        let text: String = serde_json::from_str(json).map_err(|_| self.part.wrong_shape::<E>())?;
        self.visit_str(&text)
    }

    /// Takes valid JSON. Drops the space between its tokens, and refuses it if it is nested too deep.
    fn json_map<E: Error>(self, json: &str) -> Result<(), E> {
        let (start, mut copied, mut depth) = (self.text.len(), 0, 0);
        let mut bytes = json.bytes().enumerate();
        while let Some((place, byte)) = bytes.next() {
            match byte {
                b'"' => {
                    while let Some((_, b'\\')) = bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\')) {
                        bytes.next();
                    }
                }
                b' ' | b'\t' | b'\n' | b'\r' => {
                    self.text.push_str(&json[copied..place]);
                    copied = place + 1;
                }
                b'[' | b'{' if depth == MAX_DEPTH => {
                    let part = self.part.noun();
                    return Err(E::custom(format_args!("{part} is nested more than {MAX_DEPTH} levels deep")));
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
        }
        self.text.push_str(&json[copied..]);
        if self.part == Part::Fields && self.text[start..] == *NO_FIELDS {
            self.text.truncate(start);
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Append<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match (self.part, self.source) {
            (Part::State | Part::Fields, Source::File) => self.raw_json(<&RawValue>::deserialize(deserializer)?.get()),
            (Part::State | Part::Fields, _) if deserializer.is_human_readable() => deserializer.deserialize_any(self),
            // Not `deserialize_str`, which a format may refuse for text that it cannot lend. ciborium does past 4 KB.
            _ => deserializer.deserialize_string(self),
        }
    }
}

impl<'de> Visitor<'de> for Append<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.part {
            Part::Name => "a string",
            Part::State => "a state's name or its JSON",
            Part::Fields => "the JSON of an object's fields",
        })
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        match self.part {
            Part::Name => self.text.push_str(text),
            part if text.starts_with('{') => {
                serde_json::from_str::<IgnoredAny>(text)
                    .map_err(|error| E::custom(format_args!("in {}: {}", part.noun(), json::reason(&error))))?;
                self.json_map(text)?;
            }
            Part::State => self.text.push_str(&serde_json::to_string(text).map_err(E::custom)?),
            Part::Fields => return Err(self.part.wrong_shape()),
        }
        Ok(())
    }

    // Some binary formats do not tell text from bytes.
    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        let text = str::from_utf8(bytes).map_err(|_| E::invalid_value(Unexpected::Bytes(bytes), &self))?;
        self.visit_str(text)
    }

    // This is what lets a game read a save's file through serde.
    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<(), M::Error> {
        if self.part == Part::Name {
            return Err(Error::invalid_type(Unexpected::Map, &self));
        }
        let json = serde_json::to_string(&serde_transcode::Transcoder::new(MapAccessDeserializer::new(map)));
        self.json_map(&json.map_err(M::Error::custom)?)
    }
}
