//! Answers each `deserialize_*` call of the user's type as the table's format would have.

use std::iter;
use std::prelude::rust_2024::*;

use serde::de::{Deserializer, Error, Visitor};

use super::attempt::BufferedField;
use super::dialect::Dialect;
use super::elements::visit_elements;
use super::fault::{Fault, Site};
use super::fields::{Wanted, unread, visit_fields};
use super::reader::{Names, Reader, Role};
use super::replay::Variant;
use super::value::{Scalar, Value};
use super::visitors::{Buffer, buffer_of, is_adjacently_tagged};

macro_rules! quotable {
    ($($method:ident => $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self.value().as_text().filter(|_| matches!(self.role, Role::Key)).and_then(|key| key.parse().ok()) {
                Some(key) => visitor.$visit(key),
                None => self.untagged().replay(visitor),
            }
        }
    )*};
}

macro_rules! as_written {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.untagged().replay(visitor)
        }
    )*};
}

macro_rules! as_text {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.deserialize_str(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Fault> {
        let (attempt, buffer) = (self.attempt, buffer_of::<V>());
        let is_buffer = buffer.is_some();
        if is_buffer && self.site == Site::WHOLE {
            attempt.is_enum.set(true);
        } else if is_buffer && matches!(self.role, Role::Field | Role::Unlisted(_)) {
            let must_be_read = matches!(self.role, Role::Unlisted(_));
            let within = attempt.open.borrow().clone();
            attempt.buffered.borrow_mut().push(BufferedField { site: self.site, within, must_be_read });
        }
        // RON shows a struct's name to nothing but the bare buffer.
        if self.is(Dialect::Ron) && buffer != Some(Buffer::Bare) {
            let is_struct =
                |contents: &&Value| matches!(contents, Value::Map(_)) && contents.name_and_contents().is_none();
            self = self.unwrapped(|value| Some(value.name_and_contents()?.1).filter(is_struct));
        }
        if self.is(Dialect::Ron) && !is_buffer {
            if let Value::Name(name) = self.value() {
                return attempt.either(self.site, visitor, Visitor::visit_unit, |second| second.visit_str(name));
            }
            match self.value().name_and_contents() {
                // `Name(1, 2)` is recorded just like `Name([1, 2])`, and `Name()` like `Name(())`.
                Some((name, Value::List(_) | Value::Unit)) => {
                    return Err(Fault::custom(format_args!(
                        "a value of any type cannot keep the name `{name}`; leave it out"
                    )));
                }
                Some((_, contents)) => return visit_elements(&self, iter::once(contents), visitor),
                None => {}
            }
        }
        // `()` is how RON writes an entry with no fields, and YAML writes nothing.
        let has_fields = match self.value() {
            Value::Unit if matches!(self.role, Role::Absent) => true,
            Value::Unit => !self.inherited.is_empty() && (is_buffer || self.is(Dialect::Ron)),
            value => matches!(value, Value::Map(_)),
        };
        if has_fields && self.inherited.iter().all(|layer| layer.value.fields().is_some()) {
            visit_fields(self, Wanted::Anything, visitor)
        } else {
            self.replay(visitor)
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
        deserialize_f64 => visit_f64,
    }

    as_written!(deserialize_bytes deserialize_byte_buf);
    as_text!(deserialize_char deserialize_string);

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value().untagged() {
            // To YAML's loader the tag `1` is a name, while serde would take a number for a variant's place.
            Value::Scalar(Scalar::U64(tag)) if self.is(Dialect::Yaml) && !matches!(self.role, Role::Key) => {
                visitor.visit_str(&tag.to_string())
            }
            _ => self.deserialize_str(visitor),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        // These two round the digits once. Rounding them to `f64` first can give the neighbouring `f32`.
        if let Value::Scalar(number @ Scalar::F64(_)) = self.value()
            && (self.is(Dialect::Json) || self.is(Dialect::Ron))
            && let Ok(number) = number.to_string().parse::<f32>()
        {
            return visitor.visit_f32(number);
        }
        self.deserialize_f64(visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value().untagged() {
            // YAML's loader would give the text as it is written, which is lost: `1.10` and `1.1` are one number.
            literal @ (Value::Scalar(_) | Value::Unit) if self.is(Dialect::Yaml) => {
                self.untagged().replay(visitor).map_err(|fault| {
                    Fault::custom(format_args!("{fault}; if `{literal}` stands for text, put that in quotes"))
                })
            }
            _ => self.untagged().replay(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let (attempt, site) = (self.attempt, self.site);
        match self.value() {
            _ if matches!(self.role, Role::Absent) => visitor.visit_none(),
            Value::None => visitor.visit_none(),
            // With `implicit_some`, RON's `()` is a struct with no fields.
            Value::Unit if self.is(Dialect::Ron) && self.inherited.is_empty() => {
                attempt.either(site, visitor, |visitor| visitor.visit_some(self), Visitor::visit_none)
            }
            Value::Unit if !self.is(Dialect::Ron) => visitor.visit_none(),
            _ => visitor.visit_some(self.unwrapped(Value::some)),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if *self.value() == Value::None { visitor.visit_unit() } else { self.untagged().replay(visitor) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Fault> {
        if self.value().as_text() == Some(name) { visitor.visit_unit() } else { self.deserialize_unit(visitor) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Fault> {
        if !self.is(Dialect::Ron) {
            return visitor.visit_newtype_struct(self);
        }
        let contents = |value| Value::only_element(value).or_else(|| value.named(name));
        if contents(self.value()).is_none() {
            return visitor.visit_newtype_struct(self.unwrapped(contents));
        }
        // `(x)` is recorded just like `[x]`, which `unwrap_newtypes` writes for a newtype around a list.
        let (attempt, site, inner) = (self.attempt, self.site, self.clone().unwrapped(contents));
        let bare = Self { role: Role::Bracketed, ..self };
        attempt.either(
            site,
            visitor,
            |first| first.visit_newtype_struct(inner),
            |second| second.visit_newtype_struct(bare),
        )
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Value::List(list) = self.value().untagged() else { return self.list(visitor) };
        visit_elements(&self, list.iter().filter(|element| self.attempt.is_in_focus(Site::of(element))), visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        self.list(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.value().named(name) {
            Some(_) if self.is(Dialect::Ron) => self.unnamed(name).tuple(len, visitor),
            _ => self.list(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.untagged().merged(Wanted::Map, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if self.site == Site::WHOLE && is_adjacently_tagged(&visitor) {
            self.attempt.is_enum.set(true);
        }
        let reader = if known.contains(&name) { self } else { self.unnamed(name) };
        reader.untagged().merged(Wanted::Struct(known), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &'static str, known: Names, visitor: V) -> Result<V::Value, Fault> {
        let dialect = self.attempt.dialect;
        match self.value() {
            _ if matches!(self.role, Role::Absent) => self.replay(visitor),
            Value::Tagged(tagged) => visitor.visit_enum(self.variant(&tagged.0, &tagged.1, known)),
            Value::Map(variant) if variant.len() == 1 => {
                visitor.visit_enum(self.variant(&variant[0].0, &variant[0].1, known))
            }
            Value::Some(contents) => {
                visitor.visit_enum(Variant { name: "Some".into(), contents: Some(self.inside(contents)) })
            }
            word => match word.as_name(known, dialect) {
                Some(name) => visitor.visit_enum(Variant { name: name.into(), contents: None }),
                None => self.replay(visitor),
            },
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if let Role::Unlisted(key) = self.role { Err(unread(key)) } else { visitor.visit_unit() }
    }
}
