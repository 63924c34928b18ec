//! A value as the editor shows, compares and writes it.
//!
//! `serde_json::Value` would not do: it has no dates, `inf` or `nan`, and it sorts keys.

use serde_json::Value as Json;
use statekit::__private::table::{Scalar, Value as Loaded};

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

impl From<&Loaded> for Value {
    fn from(value: &Loaded) -> Self {
        let field = |(key, value): &(Loaded, Loaded)| (Self::from(key).into_key(), value.into());
        match value {
            Loaded::Unit | Loaded::None => Self::Null,
            Loaded::Scalar(Scalar::Bool(switch)) => Self::Bool(*switch),
            Loaded::Scalar(Scalar::Char(letter)) => Self::Text(letter.to_string()),
            Loaded::Scalar(Scalar::F32(number)) => Self::Float(format!("{number:?}").to_lowercase()),
            Loaded::Scalar(Scalar::F64(number)) => Self::float(*number),
            Loaded::Scalar(integer) => Self::Integer(integer.to_string()),
            Loaded::Text(text) | Loaded::Name(text) => Self::Text(text.clone()),
            Loaded::Bytes(bytes) => Self::List(bytes.iter().map(|byte| Self::Integer(byte.to_string())).collect()),
            Loaded::Some(contents) => Self::from(&**contents),
            Loaded::List(items) => Self::List(items.iter().map(Self::from).collect()),
            Loaded::Map(fields) => match &fields[..] {
                [(key, Loaded::Text(date))] if key.as_text() == Some(TOML_DATE) => Self::Date(date.clone()),
                _ => Self::Map(fields.iter().map(field).collect()),
            },
            Loaded::Tagged(tagged) if tagged.1 == Loaded::Unit => Self::from(&tagged.0),
            Loaded::Tagged(tagged) => Self::Map(vec![field(tagged)]),
        }
    }
}
