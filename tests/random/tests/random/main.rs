//! Compares compiled random machines and scripts with their references.

mod actors;
mod guard;
mod latent;
mod machines;
mod scripts;
mod token;

use serde::Serialize;
use serde::de::DeserializeOwned;

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Describes the first difference, with the lines that led to it.
fn difference(found: &[String], expected: &[String]) -> Option<String> {
    let line = (0..found.len().max(expected.len())).find(|&line| found.get(line) != expected.get(line))?;
    let before = found[line.saturating_sub(8)..line].join("\n");
    Some(format!("{before}\n   found {:?}\nexpected {:?}", found.get(line), expected.get(line)))
}
