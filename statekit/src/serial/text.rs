//! Reads strings and keys without keeping them.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Unexpected, Visitor};

/// Reads a string, described by the first field, and gives what the second makes of it.
pub struct Text<F>(pub &'static str, pub F);

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for Text<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

/// A string with no bound on its length. A format that reads from a stream may lend only short ones.
pub struct LongText<F>(pub Text<F>);

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for LongText<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_string(self.0)
    }
}

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for Text<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        Ok(self.1(text))
    }
}

/// The place in `fields` of the map's next key.
pub fn field<'de, M: MapAccess<'de>>(map: &mut M, fields: &'static [&str]) -> Result<Option<usize>, M::Error> {
    let place =
        |key: &str| fields.iter().position(|field| *field == key).ok_or_else(|| Error::unknown_field(key, fields));
    map.next_key_seed(Text("a field's name", place))?.transpose()
}

/// The field's name, unless it has been seen before.
pub fn once<E: Error>(seen: &mut u8, fields: &[&'static str], place: usize) -> Result<&'static str, E> {
    if *seen & 1 << place != 0 {
        return Err(E::duplicate_field(fields[place]));
    }
    *seen |= 1 << place;
    Ok(fields[place])
}

pub fn checked_time<E: Error>(time: f32) -> Result<f32, E> {
    if (0.0..=f32::MAX).contains(&time) {
        Ok(time)
    } else {
        Err(E::invalid_value(Unexpected::Float(time.into()), &"a finite time that is not negative"))
    }
}
