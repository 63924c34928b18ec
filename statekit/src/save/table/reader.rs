//! Reads a user's type from recorded values, as the format that they came from would have.

use std::cmp::Reverse;
use std::prelude::rust_2024::*;
use std::{format, iter, vec};

use serde::de::value::StrDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Unexpected, VariantAccess,
    Visitor,
};

use super::attempt::{Attempt, BufferedField, Patch, TopField};
use super::dialect::Dialect;
use super::fault::{Cause, Fault, Site, Step};
use super::inherit::{Field, Layer, all_fields, layers_of_variant};
use super::stand_in::{Spoiled, StandIn};
use super::value::{Scalar, Value};
use super::visitors::{Buffer, buffer_of, is_adjacently_tagged, is_unordered_map};

type Names = &'static [&'static str];

#[derive(Clone)]
pub struct Reader<'a> {
    attempt: &'a Attempt<'a>,
    layer: Layer<'a>,
    /// The layers behind it, nearest first. Only the state's value as a whole has any.
    inherited: Vec<Layer<'a>>,
    /// It stays the same inside `Some`, a newtype and a variant.
    site: Site,
    role: Role<'a>,
}

#[derive(Clone, Copy)]
enum Role<'a> {
    Plain,
    /// Stands for a state that has no entry and inherits none.
    Absent,
    /// JSON and TOML put a key in quotes whatever its type.
    Key,
    /// A list of one in RON that did not read as a newtype's parentheses.
    Bracketed,
    /// A field of a type that has listed its fields, or that takes any.
    Field,
    /// A field of a type that has not listed its fields. It is a typo if nothing reads it.
    Unlisted(&'a Value),
}

/// What the user's type asked for.
#[derive(Clone, Copy)]
enum Wanted {
    Struct(Names),
    Map,
    Anything,
}

impl<'a> Reader<'a> {
    /// Reads a state's value from its layers, nearest first.
    pub fn new(attempt: &'a Attempt<'a>, layers: &[Layer<'a>], absent: Layer<'a>) -> Self {
        let (layer, inherited, role) = match layers {
            [nearest, inherited @ ..] => (*nearest, inherited.to_vec(), Role::Plain),
            [] => (absent, Vec::new(), Role::Absent),
        };
        Self { attempt, layer, inherited, site: Site::WHOLE, role }
    }

    fn child(attempt: &'a Attempt<'a>, layer: Layer<'a>, role: Role<'a>) -> Self {
        Self { attempt, layer, inherited: Vec::new(), site: layer.site(), role }
    }

    /// Reads a field or an element, with any patch that it has.
    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        let (attempt, site, entry) = (self.attempt, self.site, self.layer.entry);
        attempt.open.borrow_mut().push(site);
        let outcome = match attempt.patch(site) {
            Some(Patch::StandIn) => seed.deserialize(StandIn::NEW).map_err(|_| StandIn::refused()),
            Some(Patch::Spoil) => seed.deserialize(Spoiled),
            _ => seed.deserialize(self),
        };
        attempt.open.borrow_mut().pop();
        outcome.map_err(|fault| fault.at(site, entry))
    }

    fn value(&self) -> &'a Value {
        self.layer.value
    }

    fn is(&self, dialect: Dialect) -> bool {
        self.attempt.dialect == dialect
    }

    /// Takes a wrapper off each layer that has it.
    fn unwrapped(mut self, contents: impl Fn(&'a Value) -> Option<&'a Value>) -> Self {
        for layer in iter::once(&mut self.layer).chain(&mut self.inherited) {
            layer.value = contents(layer.value).unwrap_or(layer.value);
        }
        self
    }

    fn untagged(self) -> Self {
        self.unwrapped(|value| Some(value.untagged()))
    }

    /// Takes off RON's optional name of a struct.
    fn unnamed(self, name: &str) -> Self {
        if self.is(Dialect::Ron) { self.unwrapped(|value| value.named(name)) } else { self }
    }

    /// Hands over the nearest value just as the format did.
    fn replay<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value() {
            _ if matches!(self.role, Role::Absent) => Err(Fault::custom("it has no entry, and inherits none")),
            Value::Unit => visitor.visit_unit(),
            Value::None => visitor.visit_none(),
            Value::Scalar(scalar) => scalar.visit(visitor),
            Value::Text(text) | Value::Name(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::Some(contents) => visitor.visit_some(self.inside(contents)),
            Value::List(list) => self.elements(list.iter(), visitor),
            Value::Map(_) => self.alone().fields(Wanted::Anything, visitor),
            Value::Tagged(tagged) => visitor.visit_enum(self.variant(&tagged.0, &tagged.1, &[])),
        }
    }

    fn alone(self) -> Self {
        Self { inherited: Vec::new(), ..self }
    }

    fn inside(self, contents: &'a Value) -> Self {
        Self { layer: self.layer.with(contents), role: Role::Plain, ..self.alone() }
    }

    fn variant(self, name: &'a Value, contents: &'a Value, known: Names) -> Variant<'a> {
        let name = name.as_name(known, self.attempt.dialect).map_or_else(|| name.to_string(), String::from);
        Variant { name, contents: Some(self.inside(contents)) }
    }

    fn elements<'de, V: Visitor<'de>>(
        &self,
        list: impl Iterator<Item = &'a Value>,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let readers = list.map(|element| Self::child(self.attempt, self.layer.with(element), Role::Plain)).enumerate();
        let kept: Vec<_> = readers.filter(|(_, reader)| self.attempt.patch(reader.site) != Some(Patch::Omit)).collect();
        let (len, mut elements) = (kept.len(), Elements(kept.into_iter()));
        let value = visitor.visit_seq(&mut elements)?;
        match elements.0.len() {
            0 => Ok(value),
            left => Err(Fault::invalid_length(len, &format!("a list of {}", len - left).as_str())),
        }
    }

    fn list<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value().untagged() {
            // RON's `()`, and nothing at all in YAML.
            Value::Unit if !matches!(self.role, Role::Absent) && (self.is(Dialect::Ron) || self.is(Dialect::Yaml)) => {
                self.elements(iter::empty(), visitor)
            }
            _ => self.untagged().replay(visitor),
        }
    }

    /// The contents of a tuple struct or a tuple variant.
    fn tuple<'de, V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.value() {
            // RON hands over `Name(x)` as `x`.
            value if len == 1 && self.is(Dialect::Ron) => self.elements(iter::once(value), visitor),
            // TOML also takes `{ 0 = x, 1 = y }`.
            Value::Map(fields)
                if self.is(Dialect::Plain)
                    && fields.iter().enumerate().all(|(place, (key, _))| key.to_string().parse() == Ok(place)) =>
            {
                self.elements(fields.iter().map(|(_, value)| value), visitor)
            }
            _ => self.list(visitor),
        }
    }

    /// Merges the layers if they have fields, and else hands over the nearest.
    fn merged<'de, V: Visitor<'de>>(self, wanted: Wanted, visitor: V) -> Result<V::Value, Fault> {
        match self.value() {
            value if value.fields().is_some() => self.fields(wanted, visitor),
            Value::List(_) if matches!(self.role, Role::Bracketed) => {
                Err(Fault::invalid_type(Unexpected::Seq, &visitor))
            }
            Value::List(_) => self.replay(visitor),
            _ if self.site == Site::WHOLE => self.fields(wanted, visitor),
            _ => self.replay(visitor),
        }
    }

    fn fields<'de, V: Visitor<'de>>(self, wanted: Wanted, visitor: V) -> Result<V::Value, Fault> {
        let Self { attempt, site, .. } = self;
        let layers: Vec<_> = iter::once(self.layer).chain(self.inherited).collect();
        if let Some(tag) = attempt.tag.filter(|_| site == Site::WHOLE) {
            attempt.layers_of_variant.set(Some(layers_of_variant(&layers, tag)));
        }
        let mut fields = all_fields(&layers)?;
        if is_unordered_map::<V>() {
            fields.retain(|field| attempt.is_in_focus(field.layer.site()));
        }
        fields.retain(|field| attempt.patch(field.layer.site()) != Some(Patch::Omit));
        fields.iter().try_for_each(|field| check_known(attempt, field, wanted))?;
        fields.retain(|field| !field.is_overridden);

        if site == Site::WHOLE {
            let note = |field: &Field<'_>| TopField {
                site: field.layer.site(),
                key: field.key.to_string(),
                distance: field.distance,
            };
            attempt.top_fields.replace(fields.iter().map(note).collect());
        }
        if is_unordered_map::<V>() {
            // Two spellings can be one key, and a map keeps the later value.
            fields.sort_by_key(|field| Reverse(field.distance));
        }
        fields.extend(fields.iter().find(|field| attempt.patch(field.layer.site()) == Some(Patch::Repeat)).copied());

        let supplied = attempt.patches.supplied.iter().filter(|(holder, _)| *holder == site);
        let slots = fields.into_iter().map(Slot::Written).chain(supplied.map(|(_, name)| Slot::Supplied(name)));
        visitor.visit_map(Fields { attempt, wanted, slots: slots.collect::<Vec<_>>().into_iter(), current: None })
    }
}

/// A misspelt field would silently take the inherited value or the default, so it is an error.
fn check_known(attempt: &Attempt<'_>, field: &Field<'_>, wanted: Wanted) -> Result<(), Fault> {
    let fault = match wanted {
        Wanted::Struct(known) if !field.key.as_name(known, attempt.dialect).is_some_and(|key| known.contains(&key)) => {
            Fault::unknown_field(&field.key.to_string(), known)
        }
        _ if attempt.patch(field.layer.site()) == Some(Patch::Refuse) => unread(field.key),
        _ => return Ok(()),
    };
    Err(fault.at(field.layer.site(), field.layer.entry))
}

fn unread(key: &Value) -> Fault {
    Fault::new(Cause::Unknown, format_args!("unknown field `{key}`; the variant that this is read as has none"))
}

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
            self = self.unwrapped(|value| match value.fields()? {
                [(Value::Name(_), contents @ Value::Map(_))] => Some(contents),
                _ => None,
            });
        }
        // `()` is how RON writes an entry with no fields, and YAML writes nothing.
        let has_fields = match self.value() {
            Value::Unit if matches!(self.role, Role::Absent) => true,
            Value::Unit => !self.inherited.is_empty() && (is_buffer || self.is(Dialect::Ron)),
            value => matches!(value, Value::Map(_)),
        };
        if has_fields && self.inherited.iter().all(|layer| layer.value.fields().is_some()) {
            self.fields(Wanted::Anything, visitor)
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
    as_text!(deserialize_char deserialize_string deserialize_identifier);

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
        self.elements(list.iter().filter(|element| self.attempt.is_in_focus(Site::of(element))), visitor)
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

struct Elements<'a>(vec::IntoIter<(usize, Reader<'a>)>);

impl<'de> SeqAccess<'de> for Elements<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some((index, element)) = self.0.next() else { return Ok(None) };
        element.read(seed).map(Some).map_err(|fault| fault.under(Step::Index(index)))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

#[derive(Clone, Copy)]
enum Slot<'a> {
    Written(Field<'a>),
    /// A missing field that gets a stand-in.
    Supplied(&'static str),
}

struct Fields<'a> {
    attempt: &'a Attempt<'a>,
    wanted: Wanted,
    slots: vec::IntoIter<Slot<'a>>,
    current: Option<Slot<'a>>,
}

impl<'de> MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.current = self.slots.next();
        let Field { key, layer, .. } = match self.current {
            None => return Ok(None),
            Some(Slot::Supplied(name)) => return seed.deserialize(StrDeserializer::new(name)).map(Some),
            Some(Slot::Written(field)) => field,
        };
        let name =
            if let Wanted::Struct(known) = self.wanted { key.as_name(known, self.attempt.dialect) } else { None };
        let read = match name {
            Some(name) => seed.deserialize(StrDeserializer::new(name)),
            None => seed.deserialize(Reader::child(self.attempt, layer.with(key), Role::Key)),
        };
        read.map(Some).map_err(|fault| fault.at(layer.site(), layer.entry).under(Step::Key(key.to_string())))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let Some(Slot::Written(Field { key, layer, distance, .. })) = self.current else {
            return seed.deserialize(StandIn::NEW).map_err(|_| StandIn::refused());
        };
        // An inherited field may be for other variants.
        let role =
            if matches!(self.wanted, Wanted::Anything) && distance == 0 { Role::Unlisted(key) } else { Role::Field };
        Reader::child(self.attempt, layer, role).read(seed).map_err(|fault| fault.under(Step::Key(key.to_string())))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.slots.len())
    }
}

struct Variant<'a> {
    name: String,
    /// `None` for a bare name.
    contents: Option<Reader<'a>>,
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
