//! Spells keys and values in TOML, each on one line.

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::change::Step;
use crate::table::value::Value;

const NO_NULL: &str = "TOML has no way to write `null`";

/// A header names no index: it means the last item so far.
pub fn dotted_key(path: &[Step]) -> String {
    let keys = path.iter().filter_map(|step| if let Step::Key(key) = step { Some(key.to_toml_key()) } else { None });
    keys.collect::<Vec<_>>().join(".")
}

pub fn pair(path: &[Step], value: &Value) -> Result<String, String> {
    Ok(format!("{} = {}", dotted_key(path), spell(value)?))
}

pub fn pairs(map: &Value) -> Result<Vec<String>, String> {
    map.fields().iter().map(|(key, value)| pair(&[Step::Key(key.clone())], value)).collect()
}

pub fn spell(value: &Value) -> Result<String, String> {
    Ok(match value {
        Value::Null => return Err(NO_NULL.into()),
        Value::Bool(switch) => switch.to_string(),
        Value::Integer(spelt) | Value::Float(spelt) | Value::Date(spelt) => spelt.clone(),
        Value::Text(text) => TomlStringBuilder::new(text).as_basic().to_toml_value(),
        Value::List(items) => format!("[{}]", items.iter().map(spell).collect::<Result<Vec<_>, _>>()?.join(", ")),
        Value::Map(fields) if fields.is_empty() => "{}".into(),
        Value::Map(_) => format!("{{ {} }}", pairs(value)?.join(", ")),
    })
}
