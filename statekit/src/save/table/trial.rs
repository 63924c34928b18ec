//! Runs the user's `Deserialize` on a state's entries.

use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::attempt::{Attempt, BufferedField, Patches, TopField};
use super::dialect::Dialect;
use super::entries::Entry;
use super::fault::{Cause, Fault, count_raised};
use super::inherit::Layer;
use super::reader::Reader;
use super::value::Value;

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub dialect: Dialect,
    pub tag: Option<&'static str>,
    /// Nearest first.
    pub entries: &'a [&'a Entry],
}

/// See [`Attempt`] for what the reader found out.
pub struct Outcome<P> {
    pub value: Result<P, Fault>,
    /// The number of faults, with those that the type raised and then dropped.
    pub raised: usize,
    pub is_enum: bool,
    pub layers_of_variant: Option<usize>,
    pub top_fields: Vec<TopField>,
    pub buffered: Vec<BufferedField>,
}

impl<P> Outcome<P> {
    pub fn cause(&self) -> Option<Cause> {
        self.value.as_ref().err().map(Fault::cause)
    }
}

impl Trial<'_> {
    pub fn run<P: DeserializeOwned>(self, patches: &Patches) -> Outcome<P> {
        let absent = Entry { name: String::new(), object: None, value: Value::Unit };
        let layers: Vec<_> = self.entries.iter().copied().map(Layer::whole).collect();
        let attempt = Attempt::new(self.dialect, self.tag, patches);
        loop {
            let (value, raised) =
                count_raised(|| P::deserialize(Reader::new(&attempt, &layers, Layer::whole(&absent))));
            let (top_fields, buffered) = (attempt.top_fields.take(), attempt.buffered.take());
            let (is_enum, layers_of_variant) = (attempt.is_enum.get(), attempt.layers_of_variant.get());
            let outcome = Outcome { value, raised, is_enum, layers_of_variant, top_fields, buffered };
            if outcome.cause() != Some(Cause::Ambiguous) {
                return outcome;
            }
        }
    }
}
