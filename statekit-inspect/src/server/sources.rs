//! Shows the game's source beside a wait or a condition.

use std::fs;

use serde_json::Value;

const MOST_LINES: u64 = 12;

/// Takes a `file`, a `line` and perhaps a `lastLine`, and adds their text as `source`.
pub fn add_source(place: &mut Value) {
    place["source"] = read(place).into();
}

/// The path is the compiler's, and holds where the game runs from its workspace, as under `cargo run`.
fn read(place: &Value) -> Option<String> {
    let (text, first) = (fs::read_to_string(place["file"].as_str()?).ok()?, place["line"].as_u64()?);
    let last = place["lastLine"].as_u64().unwrap_or(first).min(first + MOST_LINES - 1);
    let lines: Vec<_> = (1..=last).zip(text.lines()).filter(|(number, _)| *number >= first).map(|(_, it)| it).collect();
    let indent = lines.first().map(|line| &line[..line.len() - line.trim_start().len()])?;
    Some(lines.iter().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n"))
}
