//! Reads a user's type from a buffered value, as the format that it came from would have.

use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error as _, IntoDeserializer, Visitor};

use super::suggest;
use super::value::Value;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    value: &'a Value,
    place: Place,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Plain,
    /// JSON and TOML put a key in quotes whatever its type.
    Key,
    /// RON puts a newtype's contents in parentheses, which are buffered as a list of one.
    Newtype,
}

pub type Field<'a> = &'a (Value, Value);
pub type Names = &'static [&'static str];

impl<'a> Reader<'a> {
    pub fn new(value: &'a Value) -> Self {
        Self { value, place: Place::Plain }
    }

    /// The value, for a type that is not a list.
    fn single(self) -> &'a Value {
        match self.value {
            Value::List(list) if self.place == Place::Newtype && list.len() == 1 => &list[0],
            value => value,
        }
    }
}

pub fn read_map<'a, 'de>(
    fields: impl Iterator<Item = Field<'a>>,
) -> MapDeserializer<'de, impl Iterator<Item = (Reader<'a>, Reader<'a>)>, Error> {
    MapDeserializer::new(fields.map(|(key, value)| (Reader { value: key, place: Place::Key }, Reader::new(value))))
}

/// The fields of a struct, if the value is written as one. A misspelt field would silently take the inherited value,
/// so a field that the struct does not have is an error.
pub fn struct_fields<'a>(value: &'a Value, name: &str, known: Names) -> Result<Option<&'a [(Value, Value)]>, Error> {
    let fields = match value.named(name).filter(|_| !known.contains(&name)) {
        Some(Value::List(list)) if list.is_empty() => Some(&[][..]),
        contents => contents.unwrap_or(value).fields(),
    };
    match fields.into_iter().flatten().filter_map(|(key, _)| key.as_text()).find(|field| !known.contains(field)) {
        Some(field) => {
            Err(Error::custom(format_args!("unknown field `{field}`; {}", suggest(field, known.iter().copied()))))
        }
        None => Ok(fields),
    }
}

impl IntoDeserializer<'_> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! quotable {
    ($($method:ident => $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.value.as_text().filter(|_| self.place == Place::Key).and_then(|key| key.parse().ok()) {
                Some(key) => visitor.$visit(key),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.single() {
            Value::Nothing => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Unsigned(number) => visitor.visit_u64(*number),
            Value::Signed(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::Some(value) => visitor.visit_some(Reader::new(value)),
            Value::List(list) => SeqDeserializer::new(list.iter().map(Reader::new)).deserialize_any(visitor),
            Value::Map(fields) => read_map(fields.iter()).deserialize_any(visitor),
        }
    }

    quotable! {
        deserialize_bool => visit_bool,
        deserialize_i8 => visit_i64,
        deserialize_i16 => visit_i64,
        deserialize_i32 => visit_i64,
        deserialize_i64 => visit_i64,
        deserialize_i128 => visit_i128,
        deserialize_u8 => visit_u64,
        deserialize_u16 => visit_u64,
        deserialize_u32 => visit_u64,
        deserialize_u64 => visit_u64,
        deserialize_u128 => visit_u128,
        deserialize_f32 => visit_f64,
        deserialize_f64 => visit_f64,
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.single() {
            Value::Nothing => visitor.visit_none(),
            Value::Some(value) => visitor.visit_some(Reader::new(value)),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        if self.single().as_text() == Some(name) { visitor.visit_unit() } else { self.deserialize_any(visitor) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(match self.value.named(name) {
            Some(contents) => Self::new(contents),
            None if self.place == Place::Key && self.value.as_text().is_some() => self,
            None => Self { place: Place::Newtype, ..self },
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        Self::new(self.value).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        Self::new(if len == 1 { self.value } else { self.single() }).deserialize_any(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.single().named(name).map_or(self, Self::new).deserialize_tuple(len, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match struct_fields(self.single(), name, known)? {
            Some(fields) => read_map(fields.iter()).deserialize_any(visitor),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &'static str, _: Names, visitor: V) -> Result<V::Value, Error> {
        match self.single() {
            Value::Text(variant) => visitor.visit_enum(variant.as_str().into_deserializer()),
            Value::Map(variant) if variant.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(read_map(variant.iter())))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! { char str string bytes byte_buf unit map identifier ignored_any }
}
