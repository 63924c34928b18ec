//! Turns a state or a field into the JSON that a save keeps, and back.

mod infinities;
mod survey;
mod writer;

use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_path_to_error::{Path, Segment, Track};

use self::infinities::{Infinities, MARK};
pub use self::survey::NumberCheck;
use self::writer::Writer;
use crate::serial::notes::{self, Notes};

/// Why a value does not go into JSON, or JSON into a type, and where.
pub(crate) struct Misfit {
    pub path: Path,
    pub reason: String,
}

impl Misfit {
    /// The reason, after "in" and the path. `start` names the whole value, unless it is empty.
    pub fn message(&self, start: &str) -> String {
        format!("in {}", self.at_path(start))
    }

    /// The same without "in", for a sentence that says what the path is.
    pub fn at_path(&self, start: &str) -> String {
        const SHOWN: usize = 8;
        let mut path = String::from(start);
        for segment in self.path.iter().take(SHOWN) {
            let joint = if path.is_empty() || matches!(segment, Segment::Seq { .. }) { "" } else { "." };
            path += &format!("{joint}{segment}");
        }
        let more = if self.path.iter().len() > SHOWN { "…" } else { "" };
        format!("`{path}{more}`: {}", self.reason)
    }
}

/// Fails for a value that JSON would change.
pub(crate) fn append(text: &mut Vec<u8>, value: &impl Serialize) -> Result<(), Misfit> {
    let start = text.len();
    let nulls = write(text, value, &[])?;
    if text[start..].contains(&b'\\') && String::from_utf8_lossy(&text[start..]).contains(MARK) {
        return Err(Misfit {
            path: Track::new().path(),
            reason: format!("a string that starts with {MARK}\" stands for an infinity"),
        });
    }
    // serde_json writes `null` for more than `None`. Most values have none, and need no closer look.
    if nulls > 0 {
        let stand_ins = stand_ins_for(value)?;
        if stand_ins.iter().any(Option::is_some) {
            text.truncate(start);
            write(text, value, &stand_ins)?;
        }
    }
    Ok(())
}

/// Gives the number of `null`s.
fn write(text: &mut Vec<u8>, value: &impl Serialize, stand_ins: &[Option<&str>]) -> Result<usize, Misfit> {
    let mut nulls = 0;
    let Err(error) = value.serialize(&mut Writer::serializer(text, stand_ins, &mut nulls)) else { return Ok(nulls) };
    // Tracking the path is slow, so it takes a second pass.
    Err(stand_ins_for(value).err().unwrap_or_else(|| Misfit { path: Track::new().path(), reason: error.to_string() }))
}

fn stand_ins_for(value: &impl Serialize) -> Result<Vec<Option<&'static str>>, Misfit> {
    survey(value, |_, _| Ok(()))
}

pub(crate) fn survey(value: &impl Serialize, check: NumberCheck) -> Result<Vec<Option<&'static str>>, Misfit> {
    survey::stand_ins(value, check)
        .map_err(|error| Misfit { path: error.path().clone(), reason: error.inner().to_string() })
}

/// How to read a value, and what that has adjusted.
#[derive(Default)]
#[expect(unnameable_types, reason = "only `Contents` takes it")]
pub struct Reading {
    pub restarts_any_label: bool,
    pub adjustments: Vec<String>,
}

impl Reading {
    /// A local that does not read is passed over in another try, so that its script can go on without it or start again.
    pub(crate) fn parse<T: DeserializeOwned>(&mut self, json: &str) -> Result<T, Misfit> {
        let mut unreadable_locals = Vec::new();
        loop {
            let fresh = |unreadable_locals| Notes {
                restarts_any_label: self.restarts_any_label,
                unreadable_locals,
                ..Notes::default()
            };
            let (outcome, mut notes) = notes::taking(fresh(unreadable_locals), || read::<T>(json, None));
            unreadable_locals = notes.unreadable_locals;
            match (outcome, notes.failed_local) {
                (Ok(value), _) => {
                    self.adjustments.append(&mut notes.adjustments);
                    return Ok(value);
                }
                (Err(_), Some(local)) => unreadable_locals.push(local),
                (Err(error), None) => {
                    let mut track = Track::new();
                    notes::taking(fresh(unreadable_locals), || drop(read::<T>(json, Some(&mut track))));
                    return Err(Misfit { path: track.path(), reason: reason(&error) });
                }
            }
        }
    }
}

fn read<T: DeserializeOwned>(json: &str, track: Option<&mut Track>) -> serde_json::Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    if track.is_none() && !json.contains(MARK) {
        return T::deserialize(&mut deserializer);
    }
    T::deserialize(serde_path_to_error::Deserializer::new(
        Infinities::new(&mut deserializer),
        track.unwrap_or(&mut Track::new()),
    ))
}

/// The message without its line and column, which are those of a piece of JSON and not the file's.
pub fn reason(error: &serde_json::Error) -> String {
    error.to_string().trim_end_matches(&format!(" at line {} column {}", error.line(), error.column())).into()
}
