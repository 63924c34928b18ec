//! How a type is inherited, which follows from what its `Deserialize` asks for.

use std::cell::RefCell;
use std::prelude::rust_2024::*;
use std::{iter, vec};

use serde::de::value::{Error, MapDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};

use super::read::fault::Cause;
use super::read::ron::Syntax;
use super::read::trial::{Trial, Type};
use super::read::value::Value;
use super::read::view::{MERGED, View};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The nearest entry is all that counts.
    Whole,
    /// The same, and it needs no entry.
    Unit,
    Struct(&'static [&'static str]),
    /// A map, or a struct with a `flatten`.
    Map {
        /// Whether two keys that are written differently can be one, as an id and its alias are.
        parses_keys: bool,
    },
    /// It is merged where all entries are maps.
    Dynamic,
    /// An enum that is written with fields, as a struct is.
    Variants {
        tag: Option<&'static str>,
    },
}

pub struct Shape {
    pub of: Type,
    pub kind: Kind,
    /// How many `Option`s are around it.
    pub options: usize,
    has_newtype: bool,
    /// Those of the struct and of the newtypes around it, which RON may write.
    names: Vec<&'static str>,
}

impl Shape {
    pub fn of<P: DeserializeOwned>() -> Self {
        let requests = RefCell::default();
        _ = P::deserialize(Listener(&requests));
        Self::asking_for(&requests.into_inner(), Type::of::<P>())
    }

    fn asking_for(requests: &[Request], of: Type) -> Self {
        let (wrappers, asked) = requests.split_at(requests.iter().take_while(|request| request.wraps()).count());
        let read = |value| of.try_on(&View::of(value, Syntax::default()));
        // The first thing that a tagged enum misses in an empty map is its tag.
        let tag = || if let Some(Cause::Missing(tag)) = read(&MERGED).cause() { Some(tag) } else { None };
        let nameless = Value::Map(vec![(Value::Unit, Value::Unit)]);
        let kind = match *asked {
            // An adjacently tagged enum is a struct whose first field is a variant of that very enum.
            [Request::Struct(name, &[tag, _]), Request::Enum(owner), ..] if owner == name => {
                Kind::Variants { tag: Some(tag) }
            }
            [Request::Struct(_, fields), ..] => Kind::Struct(fields),
            [Request::Map, key, ..] => Kind::Map { parses_keys: !matches!(key, Request::Verbatim | Request::Any) },
            [Request::Map] => Kind::Map { parses_keys: false },
            // An enum takes in a map that has no names at all, and only then finds fault with it.
            [Request::Any, ..] => match read(&nameless) {
                Trial { raised, notes, .. } if raised.is_empty() || notes.untyped_fields.is_empty() => Kind::Dynamic,
                _ => Kind::Variants { tag: tag() },
            },
            [Request::Unit] => Kind::Unit,
            _ => Kind::Whole,
        };
        let names = requests.iter().take(wrappers.len() + 1).filter_map(|request| match *request {
            Request::Newtype(name) => Some(name),
            Request::Struct(name, fields) if !fields.contains(&name) => Some(name),
            _ => None,
        });
        Self {
            of,
            kind,
            options: wrappers.iter().filter(|wrapper| **wrapper == Request::Option).count(),
            has_newtype: wrappers.iter().any(|wrapper| *wrapper != Request::Option),
            names: names.collect(),
        }
    }

    /// An entry's fields, if they stand inside a `Some`, a newtype, a name or a tag.
    pub fn unwrapped(&self, entry: &Value, syntax: Syntax) -> Option<Value> {
        match iter::successors(self.inside(entry, syntax), |wrapper| self.inside(wrapper, syntax)).last()? {
            fields @ Value::Map(_) => Some(fields.clone()),
            Value::None if self.options == 1 && !matches!(entry, Value::Some(_)) => Some(Value::None),
            Value::Unit | Value::None if self.options <= 1 => Some(Value::Map(Vec::new())),
            _ => None,
        }
    }

    /// Takes off one of those.
    pub fn inside<'a>(&self, entry: &'a Value, syntax: Syntax) -> Option<&'a Value> {
        let has_fields = |value: &Value| matches!(value, Value::Map(_)) && value.named().is_none();
        match (entry, entry.named(), self.kind) {
            (.., Kind::Whole | Kind::Unit) => None,
            (Value::Some(inner), ..) if self.options > 0 => Some(inner),
            (Value::List(list), ..) if syntax.is_ron && self.has_newtype && list.len() == 1 => list.first(),
            (Value::Tagged(tagged), _, Kind::Struct(_) | Kind::Map { .. }) => Some(&tagged.1),
            (_, Some((name, inner)), _) if self.names.contains(&name) => Some(inner),
            (_, Some((_, inner)), Kind::Variants { tag: Some(_) }) if has_fields(inner) => Some(inner),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Request {
    Option,
    Newtype(&'static str),
    Struct(&'static str, &'static [&'static str]),
    Enum(&'static str),
    Map,
    Any,
    Unit,
    /// A `String` or the name of a field.
    Verbatim,
    Other,
}

impl Request {
    fn wraps(self) -> bool {
        matches!(self, Self::Option | Self::Newtype(_))
    }
}

/// Notes the first requests of a type, and gives it no value.
#[derive(Clone, Copy)]
struct Listener<'a>(&'a RefCell<Vec<Request>>);

impl Listener<'_> {
    /// Fails where the type asks for no more that matters, which also ends one that holds itself.
    fn note(self, request: Request) -> Result<Self, Error> {
        let mut requests = self.0.borrow_mut();
        let goes_on = requests.len() < 32 && requests.iter().all(|earlier| earlier.wraps());
        requests.push(request);
        if goes_on { Ok(self) } else { Err(Error::custom("")) }
    }
}

impl IntoDeserializer<'_> for Listener<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! last_requests {
    ($($($method:ident($($name:tt: $ty:ty),*))* => $request:expr,)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $($name: $ty,)* _: V) -> Result<V::Value, Error> {
            self.note($request).and(Err(Error::custom("")))
        }
    )*)*};
}

impl<'de> Deserializer<'de> for Listener<'_> {
    type Error = Error;

    last_requests! {
        deserialize_any() => Request::Any,
        deserialize_unit() deserialize_unit_struct(_: &str) => Request::Unit,
        deserialize_string() deserialize_identifier() => Request::Verbatim,
        deserialize_enum(name: &'static str, _: &[&str]) => Request::Enum(name),
        deserialize_bool() deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128() deserialize_f32()
        deserialize_f64() deserialize_char() deserialize_str() deserialize_bytes() deserialize_byte_buf()
        deserialize_seq() deserialize_tuple(_: usize) deserialize_tuple_struct(_: &str, _: usize)
        deserialize_ignored_any() => Request::Other,
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self.note(Request::Option)?)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self.note(Request::Newtype(name))?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::new(iter::once((self.note(Request::Map)?, self))))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.note(Request::Struct(name, fields))?;
        visitor.visit_map(MapDeserializer::new(fields.iter().take(1).map(|first| (*first, self))))
    }
}
