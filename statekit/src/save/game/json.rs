//! Turns a state or a field into the JSON that a save keeps, and back.

use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_path_to_error::{Path, Track};

use super::check::Check;

/// Fails for a value that would not come back as it is.
pub fn append(text: &mut Vec<u8>, value: &impl Serialize) -> Result<(), String> {
    value.serialize(Check::TOP).map_err(|refusal| refusal.to_string())?;
    serde_json::to_writer(text, value).map_err(|error| error.to_string())
}

/// Why JSON does not fit a type, and where.
pub struct Misfit {
    pub path: Path,
    pub reason: String,
}

pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Misfit> {
    serde_json::from_str(json).map_err(|error| Misfit { path: path_of_error::<T>(json), reason: reason(&error) })
}

/// Tracking the path is slow, so it takes a second read.
#[cold]
fn path_of_error<T: DeserializeOwned>(json: &str) -> Path {
    let mut track = Track::new();
    _ = T::deserialize(serde_path_to_error::Deserializer::new(
        &mut serde_json::Deserializer::from_str(json),
        &mut track,
    ));
    track.path()
}

/// The message without its line and column, which are those of a piece of JSON and not the file's.
pub fn reason(error: &serde_json::Error) -> String {
    error.to_string().trim_end_matches(&format!(" at line {} column {}", error.line(), error.column())).into()
}
