//! An entry's value, kept until each state that inherits it has been read.
//!
//! `serde_json::Value` would not do: it turns `inf` into `null`, takes only strings as keys, and keeps the last of two
//! fields with one name.

use std::fmt;
use std::prelude::rust_2024::*;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(PartialEq)]
pub enum Value {
    /// `null`, `None` or `()`.
    Nothing,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Text(String),
    Bytes(Vec<u8>),
    Some(Box<Value>),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

/// RON tells the name of a variant to nothing but serde's own buffer, which is what an untagged enum reads into.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Buffered {
    Value(Value),
}

impl Value {
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The fields of a map. RON's `()` has none.
    pub fn fields(&self) -> Option<&[(Self, Self)]> {
        match self {
            Self::Map(fields) => Some(fields),
            Self::Nothing => Some(&[]),
            _ => None,
        }
    }

    /// The contents of RON's `Name(..)`, which is buffered like a variant.
    pub fn named(&self, name: &str) -> Option<&Self> {
        match self.fields()? {
            [(key, contents)] if key.as_text() == Some(name) => Some(contents),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

macro_rules! scalars {
    ($($method:ident($scalar:ty) => $variant:ident,)*) => {$(
        fn $method<E: Error>(self, scalar: $scalar) -> Result<Value, E> {
            Ok(Value::$variant(scalar.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars! {
        visit_bool(bool) => Bool,
        visit_u64(u64) => Unsigned,
        visit_i64(i64) => Signed,
        visit_f64(f64) => Float,
        visit_str(&str) => Text,
        visit_bytes(&[u8]) => Bytes,
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        Deserialize::deserialize(deserializer).map(Value::Some)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        Value::deserialize(deserializer)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Value, S::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Value::Map)
    }
}
