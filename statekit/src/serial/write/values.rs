//! Writes a state's data, or a script's locals, as a map by name and a list of those that are `None`.

use core::convert::Infallible;

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::serial::nothing::is_none;
use crate::storage::stored::Sink;

/// At most 128 values, each with a number.
pub trait Values {
    fn show<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;
    fn name(&self, number: usize) -> impl Serialize;

    /// What a binary format gets before the value.
    fn type_digest(&self, _number: usize) -> Option<u8> {
        None
    }
}

/// Counts the values, with a bit for each that is listed apart.
#[derive(Clone, Copy)]
pub struct Census {
    is_text: bool,
    count: u32,
    nones: u128,
}

impl Sink for Census {
    type Error = Infallible;

    fn value<T: Serialize>(&mut self, _: usize, value: &T) -> Result<(), Infallible> {
        self.nones |= u128::from(self.is_text && is_none(value)).unbounded_shl(self.count);
        self.count += 1;
        Ok(())
    }
}

impl Census {
    pub fn of(values: &impl Values, is_text: bool) -> Self {
        let mut census = Self { is_text, count: 0, nones: 0 };
        let Ok(()) = values.show(&mut census);
        census
    }

    pub fn has_others(self) -> bool {
        self.count > self.nones.count_ones()
    }

    pub fn others<V>(self, values: V) -> Others<V> {
        Others(values, self)
    }

    pub fn nones<V>(self, values: V) -> Option<Nones<V>> {
        (self.nones != 0).then_some(Nones(values, self))
    }

    /// Whether the next value is listed apart.
    fn next(&mut self) -> bool {
        let is_none = self.nones & 1 == 1;
        self.nones >>= 1;
        is_none
    }
}

pub struct Others<V>(V, Census);

impl<V: Values> Serialize for Others<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(values, census) = self;
        let map = serializer.serialize_map(Some((census.count - census.nones.count_ones()) as usize))?;
        let mut sink = Others((values, map), *census);
        values.show(&mut sink).and_then(|()| sink.0.1.end())
    }
}

impl<V: Values, M: SerializeMap> Sink for Others<(&V, M)> {
    type Error = M::Error;

    fn value<T: Serialize>(&mut self, number: usize, value: &T) -> Result<(), M::Error> {
        let Self((values, map), census) = self;
        match values.type_digest(number).filter(|_| !census.is_text) {
            _ if census.next() => Ok(()),
            // The unit is there for a reader to skip, which tells it whether the format describes its values.
            Some(digest) => map.serialize_entry(&values.name(number), &(digest, (), value)),
            None => map.serialize_entry(&values.name(number), value),
        }
    }
}

pub struct Nones<V>(V, Census);

impl<V: Values> Serialize for Nones<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(values, census) = self;
        let mut sink = Nones((values, serializer.serialize_seq(Some(census.nones.count_ones() as usize))?), *census);
        values.show(&mut sink).and_then(|()| sink.0.1.end())
    }
}

impl<V: Values, L: SerializeSeq> Sink for Nones<(&V, L)> {
    type Error = L::Error;

    fn value<T>(&mut self, number: usize, _: &T) -> Result<(), L::Error> {
        let Self((values, list), census) = self;
        if census.next() { list.serialize_element(&values.name(number)) } else { Ok(()) }
    }
}
