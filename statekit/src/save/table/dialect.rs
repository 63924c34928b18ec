//! Which format a table is in.
//!
//! Asked for a value of unknown type, formats give one answer for different things. RON's newtype `(1)` and JSON's list
//! `[1]` are both a sequence, and YAML's empty list and JSON's `null` are both a unit.

use std::any::type_name;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Json,
    Ron,
    Yaml,
    /// TOML, and any other format whose values mean what they seem to.
    Plain,
}

impl Dialect {
    /// serde has no way to ask a format's name. Its error type has it, and stays the same through `flatten` and
    /// through adapters such as serde_path_to_error.
    pub fn of_error<E>() -> Self {
        match type_name::<E>().split("::").next().unwrap_or_default() {
            "serde_json" => Self::Json,
            "ron" => Self::Ron,
            "serde_norway" | "serde_yml" => Self::Yaml,
            name if name.contains("yaml") => Self::Yaml,
            _ => Self::Plain,
        }
    }
}
