//! Finds the values that serde_json writes without complaint and then reads back as something else, or not at all.

use std::fmt::{self, Display};
use std::format;
use std::prelude::rust_2024::*;

use serde::ser::{self, Error, Serialize, Serializer};

use super::format::MAX_DEPTH;

#[derive(Debug)]
pub struct Refusal(Box<Details>);

#[derive(Debug)]
struct Details {
    reason: String,
    /// The keys that lead to the value, inside out.
    path: Vec<String>,
}

impl Refusal {
    #[cold]
    fn under(mut self, key: impl Display) -> Self {
        self.0.path.push(key.to_string());
        self
    }
}

impl Error for Refusal {
    #[cold]
    fn custom<T: Display>(reason: T) -> Self {
        Self(Box::new(Details { reason: reason.to_string(), path: Vec::new() }))
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        let Details { reason, path } = &*self.0;
        if path.is_empty() {
            return f.write_str(reason);
        }
        let shown: Vec<_> = path.iter().rev().take(SHOWN).map(String::as_str).collect();
        write!(f, "in `{}{}`: {reason}", shown.join("."), if path.len() > SHOWN { "…" } else { "" })
    }
}

impl std::error::Error for Refusal {}

/// What a value becomes in JSON.
#[derive(PartialEq)]
pub enum Shape {
    Null,
    Scalar,
    Compound,
}

/// A serializer that writes nothing.
#[derive(Clone, Copy)]
pub struct Check {
    depth: usize,
}

impl Check {
    pub const TOP: Self = Self { depth: 0 };

    #[inline]
    fn open(self, brackets: usize) -> Result<Inside, Refusal> {
        let depth = self.depth + brackets;
        if depth > MAX_DEPTH {
            return Err(Refusal::custom(format_args!("the data is nested more than {MAX_DEPTH} levels deep")));
        }
        Ok(Inside { check: Self { depth }, place: 0 })
    }
}

type Checked = Result<Shape, Refusal>;

macro_rules! scalars {
    ($($method:ident($($parameter:ty),*) => $shape:ident,)*) => {$(
        #[inline]
        fn $method(self, $(_: $parameter),*) -> Checked {
            Ok(Shape::$shape)
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($($parameter:ty),*) -> $name:ident => $brackets:literal,)*) => {$(
        type $name = Inside;

        #[inline]
        fn $method(self, $(_: $parameter),*) -> Result<Inside, Refusal> {
            self.open($brackets)
        }
    )*};
}

impl Serializer for Check {
    type Ok = Shape;
    type Error = Refusal;

    scalars! {
        serialize_bool(bool) => Scalar,
        serialize_i8(i8) => Scalar,
        serialize_i16(i16) => Scalar,
        serialize_i32(i32) => Scalar,
        serialize_i64(i64) => Scalar,
        serialize_i128(i128) => Scalar,
        serialize_u8(u8) => Scalar,
        serialize_u16(u16) => Scalar,
        serialize_u32(u32) => Scalar,
        serialize_u64(u64) => Scalar,
        serialize_u128(u128) => Scalar,
        serialize_char(char) => Scalar,
        serialize_str(&str) => Scalar,
        serialize_unit_variant(&'static str, u32, &'static str) => Scalar,
        serialize_none() => Null,
        serialize_unit() => Null,
        serialize_unit_struct(&'static str) => Null,
    }

    compounds! {
        serialize_seq(Option<usize>) -> SerializeSeq => 1,
        serialize_tuple(usize) -> SerializeTuple => 1,
        serialize_tuple_struct(&'static str, usize) -> SerializeTupleStruct => 1,
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> SerializeTupleVariant => 2,
        serialize_struct(&'static str, usize) -> SerializeStruct => 1,
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> SerializeStructVariant => 2,
        serialize_map(Option<usize>) -> SerializeMap => 1,
    }

    #[inline]
    fn serialize_f32(self, number: f32) -> Checked {
        self.serialize_f64(number.into())
    }

    #[inline]
    fn serialize_f64(self, number: f64) -> Checked {
        if number.is_finite() { Ok(Shape::Scalar) } else { Err(Refusal::custom(format!("JSON cannot hold {number}"))) }
    }

    fn serialize_bytes(self, _: &[u8]) -> Checked {
        self.open(1).map(|_| Shape::Compound)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Checked {
        match value.serialize(self)? {
            Shape::Null => Err(Refusal::custom("JSON cannot tell `Some(None)` or `Some(())` from `None`; use an enum")),
            shape => Ok(shape),
        }
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Checked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Checked {
        self.open(1)?.field(variant, value).map(|()| Shape::Compound)
    }

    fn collect_str<T: Display + ?Sized>(self, _: &T) -> Checked {
        Ok(Shape::Scalar)
    }
}

pub struct Inside {
    check: Check,
    place: usize,
}

impl Inside {
    fn field<T: Serialize + ?Sized>(&self, key: impl Display, value: &T) -> Result<(), Refusal> {
        value.serialize(self.check).map(drop).map_err(|refusal| refusal.under(key))
    }

    fn element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refusal> {
        self.place += 1;
        self.field(self.place - 1, value)
    }
}

macro_rules! insides {
    ($($name:ident::$method:ident($($key:ident)?) => $step:ident,)*) => {$(
        impl ser::$name for Inside {
            type Ok = Shape;
            type Error = Refusal;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result<(), Refusal> {
                self.$step($($key,)? value)
            }

            #[inline]
            fn end(self) -> Checked {
                Ok(Shape::Compound)
            }
        }
    )*};
}

insides! {
    SerializeSeq::serialize_element() => element,
    SerializeTuple::serialize_element() => element,
    SerializeTupleStruct::serialize_field() => element,
    SerializeTupleVariant::serialize_field() => element,
    SerializeStruct::serialize_field(key) => field,
    SerializeStructVariant::serialize_field(key) => field,
}

impl ser::SerializeMap for Inside {
    type Ok = Shape;
    type Error = Refusal;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Refusal> {
        if key.serialize(self.check)? == Shape::Scalar {
            return Ok(());
        }
        Err(Refusal::custom(
            "a key in JSON must be a string, a number, a `bool` or a plain variant; use a list of pairs",
        ))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refusal> {
        self.element(value)
    }

    fn serialize_entry<K: Serialize + ?Sized, V: Serialize + ?Sized>(
        &mut self,
        key: &K,
        value: &V,
    ) -> Result<(), Refusal> {
        self.serialize_key(key)?;
        self.field(Key(key), value)
    }

    #[inline]
    fn end(self) -> Checked {
        Ok(Shape::Compound)
    }
}

struct Key<'a, K: ?Sized>(&'a K);

impl<K: Serialize + ?Sized> Display for Key<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(serde_json::to_string(self.0).unwrap_or_default().trim_matches('"'))
    }
}
