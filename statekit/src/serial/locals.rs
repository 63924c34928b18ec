//! A frame is a map from the names of its locals to their values.

use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, IntoDeserializer, MapAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::text::field;
use crate::storage::counter::{Countable, Counter};

/// The places for a frame's locals, nested as `(first, (second, ()))`.
pub trait Locals<'de> {
    fn read<M: MapAccess<'de>>(&mut self, _place: usize, _name: &'static str, _map: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl Locals<'_> for () {}

impl<'de, T: Deserialize<'de>, Rest: Locals<'de>> Locals<'de> for (&mut Option<T>, Rest) {
    fn read<M: MapAccess<'de>>(&mut self, place: usize, name: &'static str, map: &mut M) -> Result<(), M::Error> {
        match place.checked_sub(1) {
            Some(place) => self.1.read(place, name, map),
            None => self.0.replace(map.next_value()?).map_or(Ok(()), |_| Err(Error::duplicate_field(name))),
        }
    }
}

pub fn load_locals<'de, D: Deserializer<'de>>(
    deserializer: D,
    names: &'static [&'static str],
    locals: impl Locals<'de>,
) -> Result<(), D::Error> {
    deserializer.deserialize_map(LocalsVisitor { names, locals })
}

/// TOML leaves out a `None`, so a local that is missing is read from nothing.
pub fn loaded_local<'de, T: Deserialize<'de>, E: Error>(local: Option<T>, name: &'static str) -> Result<T, E> {
    local.map_or_else(|| T::deserialize(().into_deserializer()).map_err(|_: E| E::missing_field(name)), Ok)
}

struct LocalsVisitor<L> {
    names: &'static [&'static str],
    locals: L,
}

impl<'de, L: Locals<'de>> Visitor<'de> for LocalsVisitor<L> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from the names of a script's locals to their values")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some(place) = field(&mut map, self.names)? {
            self.locals.read(place, self.names[place], &mut map)?;
        }
        Ok(())
    }
}

/// At full width, so that a patch may change how wide the frame's is.
impl<T: Countable> Serialize for Counter<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.current.to_bits(), self.last.to_bits()).serialize(serializer)
    }
}

impl<'de, T: Countable> Deserialize<'de> for Counter<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A patch may have lowered constant bounds so far that the saved ones no longer fit.
        let most = i64::MAX >> (64 - 8 * size_of::<T>());
        let [current, last] = <[i64; 2]>::deserialize(deserializer)?.map(|bound| bound.clamp(!most, most));
        Ok(Counter { current, last }.cast())
    }
}
