//! Reads the first form of a `State`, which has no version, by its own rules.
//!
//! It has four parts: `name`, `data`, `timers` and `code`. What belongs to no state stands in the two maps, under the keys
//! of `keys.rs`. A label starts again if any wait or lasting local of its scripts has changed.

mod code;
mod data;
mod keys;
mod timers;

use serde::de::{DeserializeSeed, Deserializer, SeqAccess};

use self::code::{BinaryCode, TextCode};
pub use self::data::{DataKey, read_locals};
use self::timers::Timers;
use super::loaded::Loaded;
use crate::serial::record::element;
use crate::serial::text::EachEntry;
use crate::state::class::Stateful;

pub fn read_timers<'de, C: Stateful, D: Deserializer<'de>>(
    loaded: &mut Loaded<C>,
    deserializer: D,
) -> Result<(), D::Error> {
    EachEntry(Timers(loaded)).deserialize(deserializer)
}

pub fn read_code<'de, C: Stateful, D: Deserializer<'de>>(
    loaded: &mut Loaded<C>,
    deserializer: D,
) -> Result<(), D::Error> {
    TextCode(&mut loaded.released.code).deserialize(deserializer)
}

/// Reads what follows `name` and `data` in a binary format.
pub fn end_tuple<'de, C: Stateful, S: SeqAccess<'de>>(loaded: &mut Loaded<C>, mut parts: S) -> Result<(), S::Error> {
    element(&mut parts, EachEntry(Timers(loaded)))?;
    element(&mut parts, BinaryCode(&mut loaded.released.code))
}
