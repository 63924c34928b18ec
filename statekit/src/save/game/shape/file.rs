//! What the file of a shape holds. Games keep it, so a later release must go on reading it.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

use serde::{Deserialize, Serialize};

use crate::serial::clues::Clues;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    format: Format,
    pub classes: BTreeMap<String, Class>,
}

#[derive(Serialize, Deserialize)]
enum Format {
    #[serde(rename = "statekit-shape 1")]
    First,
}

impl File {
    pub fn new() -> Self {
        Self { format: Format::First, classes: BTreeMap::new() }
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stack: usize,
    /// Each with the family that it belongs to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timer_functions: BTreeMap<String, Option<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub switches: Vec<String>,
    /// Each family with the states that it can remember.
    #[serde(default, skip_serializing_if = "is_default")]
    pub histories: BTreeMap<String, Vec<String>>,
    /// Each with its host.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regions: BTreeMap<String, Option<String>>,
    /// Those that can be current.
    pub states: BTreeMap<String, State>,
    /// A second version of one name is `name#2`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scripts: BTreeMap<String, Vec<Wait>>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    #[serde(default, skip_serializing_if = "is_default")]
    pub region: Option<String>,
    /// From the inside out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extends: Vec<String>,
    /// Those of it and of its families that have data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Vec<String>,
    /// Those that have an `after`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: Vec<String>,
    /// The script of each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub labels: Vec<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    pub wait: Clues,
    #[serde(default, skip_serializing_if = "is_default")]
    pub event: Option<String>,
    /// The script that it calls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub calls: Option<String>,
    /// Whether a save has its length.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_length: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locals: Vec<String>,
    /// From the outside in, each with its first and its last round where those are constants.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loops: Vec<[Option<i64>; 2]>,
}

/// That of the label or the latent function.
pub fn function_of(script: &str) -> &str {
    script.split('#').next().unwrap_or(script)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
