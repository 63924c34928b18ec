//! A value as a file has it.
//!
//! `serde_json::Value` would not do: it has no dates, `inf` or `nan`, and it sorts keys.

use std::{fmt, iter};

use serde::de::{EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

/// The page's numbers are `f64`s, in which greater integers run together.
pub const MAX_EXACT_INTEGER: u64 = (1 << 53) - 1;

/// The one key of the map that the `toml` crate hands a date over as.
const TOML_DATE: &str = "$__toml_private_datetime";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Null,
    Bool(bool),
    /// In decimal digits, of any width.
    Integer(String),
    /// As TOML spells it, so that `nan` equals itself.
    Float(String),
    Text(String),
    Date(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
}

impl Value {
    pub fn float(number: f64) -> Self {
        Self::Float(format!("{number:?}").to_lowercase())
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn fields(&self) -> &[(String, Self)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    /// Of two fields with one key, which JSON allows, a map keeps the last.
    pub fn field(&self, key: &str) -> Option<&Self> {
        self.fields().iter().rfind(|(known, _)| known == key).map(|(_, value)| value)
    }

    /// What the page is sent. A value that JavaScript would change goes as text.
    pub fn shown(&self) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Bool(switch) => (*switch).into(),
            Self::Integer(digits) => match digits.parse::<i64>() {
                Ok(number) if number.unsigned_abs() <= MAX_EXACT_INTEGER => number.into(),
                _ => digits.as_str().into(),
            },
            Self::Float(digits) => match digits.parse::<f64>() {
                Ok(number) if number.is_finite() => number.into(),
                _ => digits.as_str().into(),
            },
            Self::Text(text) | Self::Date(text) => text.as_str().into(),
            Self::List(items) => items.iter().map(Self::shown).collect(),
            Self::Map(fields) => fields.iter().map(|(key, value)| (key, value.shown())).collect(),
        }
    }

    fn into_key(self) -> String {
        if let Self::Text(text) = self { text } else { self.shown().to_string() }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! visit_scalars {
    ($($visit:ident($scalar:ident: $kind:ty) => $value:expr,)*) => {$(
        fn $visit<E: Error>(self, $scalar: $kind) -> Result<Value, E> {
            Ok($value)
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    visit_scalars! {
        visit_bool(switch: bool) => Value::Bool(switch),
        visit_i64(number: i64) => Value::Integer(number.to_string()),
        visit_u64(number: u64) => Value::Integer(number.to_string()),
        visit_i128(number: i128) => Value::Integer(number.to_string()),
        visit_u128(number: u128) => Value::Integer(number.to_string()),
        visit_f32(number: f32) => Value::Float(format!("{number:?}").to_lowercase()),
        visit_f64(number: f64) => Value::float(number),
        visit_str(text: &str) => Value::Text(text.into()),
        visit_bytes(bytes: &[u8]) => Value::List(bytes.iter().map(|byte| Value::Integer(byte.to_string())).collect()),
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, contents: D) -> Result<Value, D::Error> {
        Value::deserialize(contents)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, contents: D) -> Result<Value, D::Error> {
        Value::deserialize(contents)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Value, S::Error> {
        iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Value, M::Error> {
        let mut fields = Vec::new();
        while let Some((key, value)) = map.next_entry::<Value, Value>()? {
            fields.push((key.into_key(), value));
        }
        Ok(match &fields[..] {
            [(key, Value::Text(date))] if key == TOML_DATE => Value::Date(date.clone()),
            _ => Value::Map(fields),
        })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        let (tag, contents) = tagged.variant::<Value>()?;
        Ok(match contents.newtype_variant()? {
            Value::Null => tag,
            contents => Value::Map(vec![(tag.into_key(), contents)]),
        })
    }
}
