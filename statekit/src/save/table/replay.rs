//! Hands a visitor a recorded value as a scalar, a list, a map or a variant.

use std::iter;
use std::prelude::rust_2024::*;

use serde::de::value::StrDeserializer;
use serde::de::{Deserialize, DeserializeSeed, EnumAccess, Error, Unexpected, VariantAccess, Visitor};

use super::dialect::Dialect;
use super::elements::visit_elements;
use super::fault::{Fault, Site, Step};
use super::fields::{Wanted, visit_fields};
use super::reader::{Names, Reader, Role};
use super::value::Value;

impl<'a> Reader<'a> {
    /// Hands over the nearest value just as the format did.
    pub fn replay<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value() {
            _ if matches!(self.role, Role::Absent) => Err(Fault::custom("it has no entry, and inherits none")),
            Value::Unit => visitor.visit_unit(),
            Value::None => visitor.visit_none(),
            Value::Scalar(scalar) => scalar.visit(visitor),
            Value::Text(text) | Value::Name(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::Some(contents) => visitor.visit_some(self.inside(contents)),
            Value::List(list) => visit_elements(&self, list.iter(), visitor),
            Value::Map(_) => visit_fields(self.alone(), Wanted::Anything, visitor),
            Value::Tagged(tagged) => visitor.visit_enum(self.variant(&tagged.0, &tagged.1, &[])),
        }
    }

    pub fn variant(self, name: &'a Value, contents: &'a Value, known: Names) -> Variant<'a> {
        let name = name.as_name(known, self.attempt.dialect).map_or_else(|| name.to_string(), String::from);
        Variant { name, contents: Some(self.inside(contents)) }
    }

    pub fn list<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value().untagged() {
            // RON's `()`, and nothing at all in YAML.
            Value::Unit if !matches!(self.role, Role::Absent) && (self.is(Dialect::Ron) || self.is(Dialect::Yaml)) => {
                visit_elements(&self, iter::empty(), visitor)
            }
            _ => self.untagged().replay(visitor),
        }
    }

    /// The contents of a tuple struct or a tuple variant.
    pub fn tuple<'de, V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.value() {
            // RON hands over `Name(x)` as `x`.
            value if len == 1 && self.is(Dialect::Ron) => visit_elements(&self, iter::once(value), visitor),
            // TOML also takes `{ 0 = x, 1 = y }`.
            Value::Map(fields)
                if self.is(Dialect::Plain)
                    && fields.iter().enumerate().all(|(place, (key, _))| key.to_string().parse() == Ok(place)) =>
            {
                visit_elements(&self, fields.iter().map(|(_, value)| value), visitor)
            }
            _ => self.list(visitor),
        }
    }

    /// Merges the layers if they have fields, and else hands over the nearest.
    pub fn merged<'de, V: Visitor<'de>>(self, wanted: Wanted, visitor: V) -> Result<V::Value, Fault> {
        match self.value() {
            value if value.fields().is_some() => visit_fields(self, wanted, visitor),
            Value::List(_) if matches!(self.role, Role::Bracketed) => {
                Err(Fault::invalid_type(Unexpected::Seq, &visitor))
            }
            Value::List(_) => self.replay(visitor),
            _ if self.site == Site::WHOLE => visit_fields(self, wanted, visitor),
            _ => self.replay(visitor),
        }
    }
}

pub struct Variant<'a> {
    pub name: String,
    /// `None` for a bare name.
    pub contents: Option<Reader<'a>>,
}

impl<'a> Variant<'a> {
    fn read<T>(self, kind: &str, read: impl FnOnce(Reader<'a>) -> Result<T, Fault>) -> Result<T, Fault> {
        let contents = self.contents.ok_or_else(|| Fault::invalid_type(Unexpected::UnitVariant, &kind))?;
        read(contents).map_err(|fault| fault.under(Step::Key(self.name)))
    }
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(StrDeserializer::<Fault>::new(&self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        match self.contents.as_ref().map(Reader::value) {
            None => Ok(()),
            // TOML has no unit, and takes `{}` and `[]` for one.
            Some(Value::Map(empty)) if empty.is_empty() => Ok(()),
            Some(Value::List(empty)) if empty.is_empty() => Ok(()),
            Some(_) => self.read("unit variant", <()>::deserialize),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        self.read("newtype variant", |contents| seed.deserialize(contents))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        self.read("tuple variant", |contents| contents.tuple(len, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value, Fault> {
        self.read("struct variant", |contents| contents.merged(Wanted::Struct(known), visitor))
    }
}
