//! A place in a state's recorded entries, from which the user's type is read.

use std::iter;
use std::prelude::rust_2024::*;

use serde::de::DeserializeSeed;

use super::attempt::{Attempt, Patch};
use super::dialect::Dialect;
use super::fault::{Fault, Site};
use super::inherit::Layer;
use super::stand_in::{Spoiled, StandIn};
use super::value::Value;

pub type Names = &'static [&'static str];

#[derive(Clone)]
pub struct Reader<'a> {
    pub attempt: &'a Attempt<'a>,
    pub layer: Layer<'a>,
    /// The layers behind it, nearest first. Only the state's value as a whole has any.
    pub inherited: Vec<Layer<'a>>,
    /// It stays the same inside `Some`, a newtype and a variant.
    pub site: Site,
    pub role: Role<'a>,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Plain,
    /// Stands for a state that has no entry and inherits none.
    Absent,
    /// JSON and TOML put a key in quotes whatever its type.
    Key,
    /// A list of one in RON that did not read as a newtype's parentheses.
    Bracketed,
    /// A field of a type that has listed its fields, or that takes any.
    Field,
    /// A field of a type that has not listed its fields. It is a typo if nothing reads it.
    Unlisted(&'a Value),
}

impl<'a> Reader<'a> {
    /// Reads a state's value from its layers, nearest first.
    pub fn new(attempt: &'a Attempt<'a>, layers: &[Layer<'a>], absent: Layer<'a>) -> Self {
        let (layer, inherited, role) = match layers {
            [nearest, inherited @ ..] => (*nearest, inherited.to_vec(), Role::Plain),
            [] => (absent, Vec::new(), Role::Absent),
        };
        Self { attempt, layer, inherited, site: Site::WHOLE, role }
    }

    pub fn child(attempt: &'a Attempt<'a>, layer: Layer<'a>, role: Role<'a>) -> Self {
        Self { attempt, layer, inherited: Vec::new(), site: layer.site(), role }
    }

    /// Reads a field or an element, with any patch that it has.
    pub fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        let (attempt, site, entry) = (self.attempt, self.site, self.layer.entry);
        attempt.open.borrow_mut().push(site);
        let outcome = match attempt.patch(site) {
            Some(Patch::StandIn) => seed.deserialize(StandIn::NEW).map_err(|_| StandIn::refused()),
            Some(Patch::Spoil) => seed.deserialize(Spoiled),
            _ => seed.deserialize(self),
        };
        attempt.open.borrow_mut().pop();
        outcome.map_err(|fault| fault.at(site, entry))
    }

    pub fn value(&self) -> &'a Value {
        self.layer.value
    }

    pub fn is(&self, dialect: Dialect) -> bool {
        self.attempt.dialect == dialect
    }

    /// Takes a wrapper off each layer that has it.
    pub fn unwrapped(mut self, contents: impl Fn(&'a Value) -> Option<&'a Value>) -> Self {
        for layer in iter::once(&mut self.layer).chain(&mut self.inherited) {
            layer.value = contents(layer.value).unwrap_or(layer.value);
        }
        self
    }

    pub fn untagged(self) -> Self {
        self.unwrapped(|value| Some(value.untagged()))
    }

    /// Takes off RON's optional name of a struct.
    pub fn unnamed(self, name: &str) -> Self {
        if self.is(Dialect::Ron) { self.unwrapped(|value| value.named(name)) } else { self }
    }

    pub fn alone(self) -> Self {
        Self { inherited: Vec::new(), ..self }
    }

    pub fn inside(self, contents: &'a Value) -> Self {
        Self { layer: self.layer.with(contents), role: Role::Plain, ..self.alone() }
    }
}
