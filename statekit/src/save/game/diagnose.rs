//! Tells why a file is not a save that can be read.

use std::prelude::rust_2024::*;
use std::str::Utf8Error;
use std::{fmt, format};

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::format::{FORMAT, NEWEST_VERSION, newer_version};
use super::parse::parse_file;
use crate::save::error::SaveErrorKind::{self, CutOff, Damaged, NewerVersion, NotASave};
use crate::save::text::{is_utf16, last_line, not_utf8};

type Diagnosis = (SaveErrorKind, String);

pub fn diagnose_encoding(bytes: &[u8], error: Utf8Error) -> Diagnosis {
    let (header, _) = Header::scan(bytes);
    let reason = not_utf8(&bytes[..error.valid_up_to()]);
    match (header.is_ours(), error.error_len()) {
        (true, None) => cut_off(bytes),
        (true, Some(_)) => (Damaged, format!("the save is damaged: {reason}")),
        (false, _) => (NotASave, format!("the file is not a statekit save: {reason}")),
    }
}

/// It goes by the header first, since a newer version may have changed all the rest.
pub fn diagnose_json(json: &str, error: &serde_json::Error) -> Diagnosis {
    let (header, syntax_error) = Header::scan(json.as_bytes());
    let may_be_ours = header.is_ours() || (!header.foreign && json.trim_start().starts_with('{'));
    match header.version.as_u64() {
        Some(version) if header.is_ours() && version > NEWEST_VERSION.into() => (NewerVersion, newer_version(version)),
        _ if json.trim_ascii().is_empty() => (CutOff, "the file is empty".into()),
        // Only the last line of a save is a lone brace with no indent, so this one is whole.
        _ if header.is_ours() && error.is_eof() && json.trim_end().ends_with("\n}") => {
            let line = first_unclosed_object(json).unwrap_or_else(|| json.lines().count());
            (Damaged, format!("the save is damaged: a `}}` is missing at line {line} or before it"))
        }
        _ if is_utf16(json) => (NotASave, format!("the file is not a statekit save: {}", not_utf8(&[]))),
        _ if may_be_ours && ends_early(json, error) => cut_off(json.as_bytes()),
        _ if header.is_ours() => (Damaged, format!("the save is damaged: {error}")),
        _ => match syntax_error {
            // The damage comes before the name of the format.
            Some(_) if json.contains(&format!("\"{FORMAT}\"")) => (Damaged, format!("the save is damaged: {error}")),
            _ => {
                let reason = format!("it is not JSON with `\"format\": \"{FORMAT}\"` (see line {})", error.line());
                (NotASave, format!("the file is not a statekit save: {reason}"))
            }
        },
    }
}

fn cut_off(bytes: &[u8]) -> Diagnosis {
    (CutOff, format!("the save is cut off after {} bytes, at line {}", bytes.len(), last_line(bytes)))
}

fn ends_early(json: &str, error: &serde_json::Error) -> bool {
    // With a digit added, a number that is cut off after its sign or point ends early like any other value.
    error.is_eof()
        || (json.ends_with(['-', '+', '.', 'e']) && parse_file(&format!("{json}0")).is_err_and(|error| error.is_eof()))
}

/// The first line that starts an object as `write` does, and does not hold all of it.
fn first_unclosed_object(json: &str) -> Option<usize> {
    let is_unclosed = |line: &str| {
        let object = line.find("{\"class\":").map(|start| line[start..].trim_end().trim_end_matches(','));
        object.is_some_and(|object| serde_json::from_str::<IgnoredAny>(object).is_err())
    };
    json.lines().position(is_unclosed).map(|place| place + 1)
}

/// As much of a file's top level as could be read.
#[derive(Default)]
struct Header {
    format: Value,
    version: Value,
    /// Whether it has something that no save has.
    foreign: bool,
}

impl Header {
    /// Also gives the fault in the file's syntax, if it has one.
    fn scan(bytes: &[u8]) -> (Self, Option<serde_json::Error>) {
        let mut header = Self::default();
        let error = serde_json::Deserializer::from_slice(bytes).deserialize_map(&mut header).err();
        (header, error)
    }

    fn is_ours(&self) -> bool {
        self.format == FORMAT
    }
}

impl<'de> Visitor<'de> for &mut Header {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a statekit save")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "format" => {
                    self.format = map.next_value()?;
                    self.foreign |= !self.is_ours();
                }
                "version" => self.version = map.next_value()?,
                other => {
                    self.foreign |= other != "levels";
                    map.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(())
    }
}
