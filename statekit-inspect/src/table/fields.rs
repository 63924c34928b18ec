//! Asks a type's `Deserialize` what its schema does not tell: the order of its fields, and their aliases.

use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};
use serde_json::Value as Json;
use statekit::Stateful;
use statekit::save::StateTable;

use super::value::Value;

pub type Names = &'static [&'static str];
pub type Fields<'a> = [(&'a str, &'a Value)];

/// The fields of a struct in the order of its source. Empty for any other type, and for a struct with a `flatten`.
pub fn declared_order<P: DeserializeOwned>() -> Names {
    let mut names: Names = &[];
    _ = P::deserialize(AskForFields(&mut names));
    names
}

/// The field that `key` is an alias of, in an entry that also has `others`.
///
/// serde names the field only when it comes twice. The table's loader reports that even where other fields are missing.
pub fn field_of_alias<C: Stateful, P: DeserializeOwned>(
    key: &str,
    value: &Value,
    others: &Fields<'_>,
) -> Option<String> {
    let fields = others.iter().copied().chain([(key, value); 2]);
    let fields: Vec<_> = fields.map(|(key, value)| format!("{}:{}", Json::from(key), value.shown())).collect();
    let table = format!(r#"{{"*":{{{}}}}}"#, fields.join(","));
    let mistakes = serde_json::from_str::<StateTable<C, P>>(&table).err()?.to_string();
    Some(mistakes.split_once("duplicate field `")?.1.split_once('`')?.0.into())
}

struct AskForFields<'a>(&'a mut Names);

impl<'de> Deserializer<'de> for AskForFields<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("there is no value"))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: Names, visitor: V) -> Result<V::Value, Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map enum identifier ignored_any
    }
}
