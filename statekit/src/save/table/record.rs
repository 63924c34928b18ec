//! Reads a [`Value`] from any self-describing format.
//!
//! RON tells the name of a variant to nothing but serde's own buffer, which it knows by its type. That buffer has no
//! room for YAML's tags or for 128-bit integers. So the recorder borrows the type of the buffer's visitor, keeps what
//! it sees on the side, and leaves the buffer empty.

use std::any::type_name;
use std::prelude::rust_2024::*;
use std::{fmt, iter, mem};

use serde::de::{DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::dialect::Dialect;
use super::value::{Scalar, Value, with_scalars};

#[derive(Clone, Copy)]
pub struct Record(pub Dialect);

/// An untagged enum reads into serde's buffer.
#[derive(Deserialize)]
#[serde(untagged)]
enum Buffer {
    Empty(IgnoredAny),
}

impl<'de> DeserializeSeed<'de> for Record {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, format: D) -> Result<Value, D::Error> {
        let mut value = Value::Unit;
        Buffer::deserialize(Recorder { inner: format, record: self, value: &mut value })?;
        Ok(value)
    }
}

/// Stands first around the format, and then around the buffer's visitor.
struct Recorder<'a, T> {
    inner: T,
    record: Record,
    value: &'a mut Value,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Recorder<'_, D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, buffer: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(Recorder { inner: buffer, record: self.record, value: self.value })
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

    // RON lends or gives away its strings, and only shows its names.
    fn visit_str<E: Error>(self, text: &str) -> Result<V::Value, E> {
        let kind = if self.record.0 == Dialect::Ron { Value::Name } else { Value::Text };
        self.keep(kind(text.into()))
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
        let contents = self.record.deserialize(contents)?;
        self.keep(Value::Some(contents.into()))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, contents: D) -> Result<V::Value, D::Error> {
        let contents = self.record.deserialize(contents)?;
        self.keep(contents)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<V::Value, S::Error> {
        let list = iter::from_fn(|| list.next_element_seed(self.record).transpose()).collect::<Result<_, _>>()?;
        self.keep(Value::List(list))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<V::Value, M::Error> {
        let fields = iter::from_fn(|| map.next_entry_seed(self.record, self.record).transpose());
        let mut fields: Vec<_> = fields.collect::<Result<_, _>>()?;
        // RON hands over `Name(x)` and `{Name: x}` alike, but for the type of the access.
        if !type_name::<M>().contains("SerdeEnumContent") {
            for (key, _) in &mut fields {
                if let Value::Name(name) = key {
                    *key = Value::Text(mem::take(name));
                }
            }
        }
        self.keep(Value::Map(fields))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<V::Value, A::Error> {
        let (tag, contents) = tagged.variant_seed(self.record)?;
        let contents = contents.newtype_variant_seed(self.record)?;
        self.keep(Value::Tagged((tag, contents).into()))
    }
}
