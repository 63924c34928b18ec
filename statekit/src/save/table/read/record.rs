//! Reads a [`Value`] from any self-describing format.
//!
//! RON tells names only to serde's buffer, which has no room for YAML's tags or for 128-bit integers. So the recorder
//! stands around the buffer's visitor, keeps what it sees on the side, and leaves the buffer empty.

use std::prelude::rust_2024::*;
use std::{fmt, iter};

use serde::de::{EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::ron::{Buffered, Syntax};
use super::value::{Scalar, Value, with_scalars};

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(format: D) -> Result<Self, D::Error> {
        let mut value = Self::Unit;
        Buffered::deserialize(Recorder { inner: format, value: &mut value })?;
        Ok(value)
    }
}

/// Stands first around the format, and then around the buffer's visitor.
struct Recorder<'a, T> {
    inner: T,
    value: &'a mut Value,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Recorder<'_, D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, buffer: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(Recorder { inner: buffer, value: self.value })
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Recorder<'_, V> {
    fn keep<E: Error>(self, value: Value) -> Result<V::Value, E> {
        *self.value = value;
        self.inner.visit_unit()
    }
}

macro_rules! keep_scalars {
    ($($Variant:ident($kind:ty) $visit:ident),*) => {$(
        fn $visit<E: Error>(self, scalar: $kind) -> Result<V::Value, E> {
            self.keep(Value::Scalar(Scalar::$Variant(scalar)))
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Recorder<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    with_scalars!(keep_scalars);

    // RON lends or gives away its strings, and only shows its bare words.
    fn visit_str<E: Error>(self, text: &str) -> Result<V::Value, E> {
        self.keep(if Syntax::of_format::<E>().is_ron { Value::Name(text.into()) } else { Value::Text(text.into()) })
    }

    fn visit_borrowed_str<E: Error>(self, text: &str) -> Result<V::Value, E> {
        self.keep(Value::Text(text.into()))
    }

    fn visit_string<E: Error>(self, text: String) -> Result<V::Value, E> {
        self.keep(Value::Text(text))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<V::Value, E> {
        self.keep(Value::Bytes(bytes.into()))
    }

    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.keep(Value::Unit)
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.keep(Value::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, contents: D) -> Result<V::Value, D::Error> {
        self.keep(Value::Some(Deserialize::deserialize(contents)?))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, contents: D) -> Result<V::Value, D::Error> {
        self.keep(Value::deserialize(contents)?)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<V::Value, S::Error> {
        self.keep(Value::List(iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>()?))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<V::Value, M::Error> {
        self.keep(Value::Map(iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>()?))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<V::Value, A::Error> {
        let (tag, contents) = tagged.variant()?;
        self.keep(Value::Tagged((tag, contents.newtype_variant()?).into()))
    }
}
