use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::prelude::rust_2024::*;
use std::{fmt, format};

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::document::{FileState, Parsed, newer_version};
use super::{FORMAT, MAX_FILE_SIZE, SaveGame, VERSION};
use crate::save::{BYTE_ORDER_MARK, SaveError, SaveErrorKind};

impl SaveGame {
    /// Reads a save from its file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is over 256 MiB, is not a save, is cut off or damaged, or has a newer format
    /// version. Each has its own [`SaveErrorKind`], and the message names the path.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let path = path.as_ref();
        let Some(bytes) = contents(path).map_err(|error| SaveError::unreadable(path, &error))? else {
            let reason = format!("the file is over the limit of {} MiB", MAX_FILE_SIZE >> 20);
            return Err(SaveError::reading(path, SaveErrorKind::TooLarge, reason));
        };
        let json = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(json).map(Parsed::<FileState>::into_save).map_err(|error| {
            let (kind, reason) = diagnose(json, &error);
            SaveError::reading(path, kind, reason)
        })
    }
}

/// `None` if the file is too large.
fn contents(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_SIZE {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe has no size to ask for.
    let size = file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= MAX_FILE_SIZE).then_some(bytes))
}

/// Tells why a file did not parse. It looks at the header alone, since a newer version may have changed all the rest.
fn diagnose(json: &[u8], error: &serde_json::Error) -> (SaveErrorKind, String) {
    let mut header = Header::default();
    // With a digit added, a number that is cut off after its sign or point ends early like any other value.
    let padding: &[u8] =
        if matches!(json.last(), Some(b'-' | b'+' | b'.' | b'e')) && !error.is_eof() { b"0" } else { b"" };
    let scan = serde_json::Deserializer::from_reader(json.chain(padding)).deserialize_map(&mut header);
    let ends_early = json.trim_ascii_start().starts_with(b"{") && scan.is_err_and(|error| error.is_eof());

    match header.version.as_u64() {
        Some(version) if header.is_ours() && version > VERSION.into() => {
            (SaveErrorKind::NewerVersion, newer_version(version))
        }
        _ if json.trim_ascii().is_empty() => (SaveErrorKind::CutOff, "the file is empty".into()),
        _ if ends_early && (header.is_ours() || !header.foreign) => {
            (SaveErrorKind::CutOff, format!("the save is cut off after {} bytes", json.len()))
        }
        _ if header.is_ours() => (SaveErrorKind::Damaged, format!("the save is damaged: {error}")),
        _ if str::from_utf8(json).is_err() => {
            (SaveErrorKind::NotASave, "the file is not a statekit save: it is not UTF-8 text".into())
        }
        _ => (
            SaveErrorKind::NotASave,
            format!("the file is not a statekit save: it is not JSON with `\"format\": \"{FORMAT}\"`"),
        ),
    }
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
