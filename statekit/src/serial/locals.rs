//! A frame is a map from the names of its locals to their values.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::text::Text;
use crate::storage::counter::{Countable, Counter};

/// The struct of a frame.
pub trait LoadLocals<'de>: Sized {
    /// Reads the locals of the wait at `position`.
    fn load<D: Deserializer<'de>>(position: u16, deserializer: D) -> Result<Self, D::Error>;
}

pub fn next_frame<'de, F: LoadLocals<'de>, S: SeqAccess<'de>>(
    position: u16,
    list: &mut S,
) -> Result<Option<F>, S::Error> {
    list.next_element_seed(FrameSeed(position, PhantomData))
}

struct FrameSeed<F>(u16, PhantomData<F>);

impl<'de, F: LoadLocals<'de>> DeserializeSeed<'de> for FrameSeed<F> {
    type Value = F;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<F, D::Error> {
        F::load(self.0, deserializer)
    }
}

/// The places for a frame's locals, as a tree of pairs.
pub trait Locals<'de> {
    const COUNT: usize;
    fn read<M: MapAccess<'de>>(&mut self, place: usize, name: &'static str, map: &mut M) -> Result<(), M::Error>;
}

impl<'de, T: Deserialize<'de>> Locals<'de> for &mut Option<T> {
    const COUNT: usize = 1;

    fn read<M: MapAccess<'de>>(&mut self, _: usize, name: &'static str, map: &mut M) -> Result<(), M::Error> {
        self.replace(map.next_value()?).map_or(Ok(()), |_| Err(Error::duplicate_field(name)))
    }
}

impl<'de, First: Locals<'de>, Second: Locals<'de>> Locals<'de> for (First, Second) {
    const COUNT: usize = First::COUNT + Second::COUNT;

    fn read<M: MapAccess<'de>>(&mut self, place: usize, name: &'static str, map: &mut M) -> Result<(), M::Error> {
        match place.checked_sub(First::COUNT) {
            Some(place) => self.1.read(place, name, map),
            None => self.0.read(place, name, map),
        }
    }
}

/// `possible` has a bit for each of the names that this wait can have.
pub fn load_locals<'de, D: Deserializer<'de>>(
    deserializer: D,
    names: &'static [&'static str],
    possible: u128,
    locals: impl Locals<'de>,
) -> Result<(), D::Error> {
    deserializer.deserialize_map(LocalsVisitor { names, possible, locals })
}

/// For a local of a pool, which only some waits require.
pub fn loaded_if<'de, T: Deserialize<'de>, E: Error>(
    is_required: bool,
    local: Option<T>,
    name: &'static str,
) -> Result<Option<T>, E> {
    if is_required { loaded_local(local, name).map(Some) } else { Ok(local) }
}

/// TOML leaves out a `None`, so a local that is missing is read from nothing.
pub fn loaded_local<'de, T: Deserialize<'de>, E: Error>(local: Option<T>, name: &'static str) -> Result<T, E> {
    local.map_or_else(|| T::deserialize(().into_deserializer()).map_err(|_: E| E::missing_field(name)), Ok)
}

struct LocalsVisitor<L> {
    names: &'static [&'static str],
    possible: u128,
    locals: L,
}

impl<'de, L: Locals<'de>> Visitor<'de> for LocalsVisitor<L> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from the names of a script's locals to their values")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<(), M::Error> {
        let Self { names, possible, .. } = self;
        let place_of = |key: &str| {
            let is_it = |&place: &usize| names[place] == key && possible.unbounded_shr(place as u32) & 1 == 1;
            (0..names.len()).find(is_it).ok_or_else(|| Error::unknown_field(key, names))
        };
        while let Some(place) = map.next_key_seed(Text("a field's name", place_of))?.transpose()? {
            self.locals.read(place, names[place], &mut map)?;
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
