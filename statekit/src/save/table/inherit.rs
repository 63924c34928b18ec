//! Merges the fields of the entries that a state inherits.

use std::prelude::rust_2024::*;

use serde::de::Error;

use super::entries::Entry;
use super::fault::{Fault, Site};
use super::value::Value;

/// A value, and the entry that it is part of.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub entry: &'a Entry,
    pub value: &'a Value,
}

impl<'a> Layer<'a> {
    pub fn whole(entry: &'a Entry) -> Self {
        Self { entry, value: &entry.value }
    }

    pub fn with(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    pub fn site(self) -> Site {
        Site::of(self.value)
    }

    fn field(self, name: &str) -> Option<&'a Value> {
        self.value.fields()?.iter().find_map(|(key, value)| (key.as_text() == Some(name)).then_some(value))
    }
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub key: &'a Value,
    pub layer: Layer<'a>,
    /// The place of its layer, nearest first.
    pub distance: usize,
    /// Whether a nearer layer has it too.
    pub is_overridden: bool,
}

/// The fields of all layers, nearest first.
pub fn all_fields<'a>(layers: &[Layer<'a>]) -> Result<Vec<Field<'a>>, Fault> {
    let mut fields = Vec::<Field<'a>>::new();
    for (distance, layer) in layers.iter().enumerate() {
        let no_fields = || Fault::custom("expected fields with names").at(Site::WHOLE, layer.entry);
        let nearer = fields.len();
        for (key, value) in layer.value.fields().ok_or_else(no_fields)? {
            let is_overridden = fields[..nearer].iter().any(|field| field.key.is_same_key(key));
            fields.push(Field { key, layer: layer.with(value), distance, is_overridden });
        }
    }
    Ok(fields)
}

/// How many of the nearest layers are of one variant. A layer with no tag is of the variant that it inherits.
pub fn layers_of_variant(layers: &[Layer<'_>], tag: &str) -> usize {
    let mut tags = layers.iter().enumerate().filter_map(|(place, layer)| Some((place, layer.field(tag)?)));
    let Some((mut last, variant)) = tags.next() else { return layers.len() };
    for (place, other) in tags {
        if !other.is_same_key(variant) {
            return last + 1;
        }
        last = place;
    }
    layers.len()
}
