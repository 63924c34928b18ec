//! Makes one state's value from the entries that it inherits.

use std::format;
use std::prelude::rust_2024::*;

use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};
use serde_path_to_error::Segment;

use super::reader::{Field, Names, Reader, read_map, struct_fields};
use super::value::Value;

/// One entry of a table.
pub struct Layer<'a> {
    pub name: &'a str,
    pub value: &'a Value,
}

/// Fails with a message that names the state, the field, and the entry that the field came from.
pub fn resolve<P: DeserializeOwned>(state: &str, layers: &[Layer<'_>]) -> Result<P, String> {
    let mut merged = Merged { state, layers, fields: Vec::new() };
    serde_path_to_error::deserialize(&mut merged).map_err(|error| {
        let (path, reason) = (error.path(), error.inner());
        let Some(Segment::Map { key }) = path.iter().next() else {
            return format!("in the state `{state}`: {reason}");
        };
        let source = merged.fields.iter().find(|(_, field)| field.0.as_text() == Some(key));
        let origin = source.map(|(entry, _)| origin(state, entry)).unwrap_or_default();
        format!("in the field `{path}` of the state `{state}`{origin}: {reason}")
    })
}

fn origin(state: &str, entry: &str) -> String {
    if state == entry { String::new() } else { format!(" (from `{entry}`)") }
}

/// Merges the layers if the user's type asks for a struct or a map. Any other type takes the nearest one whole.
struct Merged<'a> {
    state: &'a str,
    layers: &'a [Layer<'a>],
    /// Each with the name of its entry.
    fields: Vec<(&'a str, Field<'a>)>,
}

impl<'a> Merged<'a> {
    fn nearest(&self) -> Result<Reader<'a>, Error> {
        let layer = self.layers.first().ok_or_else(|| Error::custom("it has no entry, and inherits none"))?;
        Ok(Reader::new(layer.value))
    }

    fn merge<'de, V: Visitor<'de>>(
        &mut self,
        fields_of: impl Fn(&'a Value) -> Result<Option<&'a [(Value, Value)]>, Error>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        for layer in self.layers {
            let fields = fields_of(layer.value)
                .and_then(|fields| fields.ok_or_else(|| Error::custom("expected fields with names")))
                .map_err(|error| Error::custom(format_args!("{error}{}", origin(self.state, layer.name))))?;
            let nearer = self.fields.len();
            for field in fields {
                if !self.fields[..nearer].iter().any(|(_, overriding)| overriding.0 == field.0) {
                    self.fields.push((layer.name, field));
                }
            }
        }
        read_map(self.fields.iter().map(|&(_, field)| field)).deserialize_any(visitor)
    }
}

macro_rules! whole {
    ($($method:ident($($parameter:ident: $kind:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($parameter: $kind,)* visitor: V) -> Result<V::Value, Error> {
            self.nearest()?.$method($($parameter,)* visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Merged<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.layers.iter().all(|layer| matches!(layer.value, Value::Map(_))) {
            self.deserialize_map(visitor)
        } else {
            self.nearest()?.deserialize_any(visitor)
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.merge(|value| Ok(value.fields()), visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.merge(|value| struct_fields(value, name, known), visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.layers.first().map(|layer| layer.value) {
            None | Some(Value::Nothing) => visitor.visit_none(),
            Some(Value::Some(value)) => visitor.visit_some(Reader::new(value)),
            Some(_) => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        match self.layers.first().map(|layer| layer.value) {
            Some(value) if value.fields().is_none() || value.named(name).is_some() => {
                Reader::new(value).deserialize_newtype_struct(name, visitor)
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    whole! {
        deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_unit() deserialize_seq() deserialize_identifier() deserialize_ignored_any()
        deserialize_unit_struct(name: &'static str)
        deserialize_tuple(len: usize)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_enum(name: &'static str, variants: Names)
    }
}
