//! A value as a file has it.
//!
//! `serde_json::Value` would not do: it turns `inf` into `null`, takes only strings as keys, and keeps the last of two
//! fields with one name.

use std::fmt::{self, Display};
use std::prelude::rust_2024::*;

use serde::de::{Error, Visitor};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `null`, or RON's `()`.
    Unit,
    /// RON's `None`.
    None,
    Scalar(Scalar),
    Text(String),
    /// A bare word in RON. `Name(..)` is a map with this as its one key.
    Name(String),
    Bytes(Vec<u8>),
    Some(Box<Value>),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// YAML's `!Tag value`.
    Tagged(Box<(Value, Value)>),
}

/// Calls a macro with each kind of [`Scalar`]: its variant, its type, and its method of `Visitor`.
macro_rules! with_scalars {
    ($apply:ident) => {
        $apply! {
            Bool(bool) visit_bool, Char(char) visit_char, F32(f32) visit_f32, F64(f64) visit_f64,
            I8(i8) visit_i8, I16(i16) visit_i16, I32(i32) visit_i32, I64(i64) visit_i64, I128(i128) visit_i128,
            U8(u8) visit_u8, U16(u16) visit_u16, U32(u32) visit_u32, U64(u64) visit_u64, U128(u128) visit_u128
        }
    };
}
pub(super) use with_scalars;

macro_rules! define_scalar {
    ($($Variant:ident($kind:ty) $visit:ident),*) => {
        /// It keeps the width that the format chose, which a dynamic value such as `ron::Value` shows.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Scalar {
            $($Variant($kind),)*
        }

        impl Scalar {
            pub(super) fn visit<'de, V: Visitor<'de>, E: Error>(self, visitor: V) -> Result<V::Value, E> {
                match self {
                    $(Self::$Variant(scalar) => visitor.$visit(scalar),)*
                }
            }
        }

        impl Display for Scalar {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$Variant(scalar) => scalar.fmt(f),)*
                }
            }
        }
    };
}
with_scalars!(define_scalar);

impl Value {
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::Name(text) = self { Some(text) } else { None }
    }

    /// The fields of a map. `null` and `()` have none.
    pub(crate) fn fields(&self) -> Option<&[(Self, Self)]> {
        match self {
            Self::Map(fields) => Some(fields),
            Self::Unit | Self::None => Some(&[]),
            _ => None,
        }
    }

    pub(crate) fn field(&self, name: &str) -> Option<&Self> {
        self.fields()?.iter().find_map(|(key, value)| (key.as_text() == Some(name)).then_some(value))
    }

    /// The name and the contents of RON's `Name(..)`.
    pub(crate) fn named(&self) -> Option<(&str, &Self)> {
        if let [(Self::Name(name), contents)] = self.fields()? { Some((name, contents)) } else { None }
    }

    /// Takes off that name, if it is there.
    pub(crate) fn without_name(&self, name: &str) -> &Self {
        self.named().filter(|(written, _)| *written == name).map_or(self, |(_, contents)| contents)
    }

    /// YAML's loader passes over a tag unless it is asked for an enum.
    pub(crate) fn untagged(&self) -> &Self {
        if let Self::Tagged(tagged) = self { &tagged.1 } else { self }
    }

    /// The value as the name of a state, a field or a variant. A format takes a bare word such as `None`, `Null` or
    /// `True` for a literal, so that is looked up among the `known` names.
    pub(crate) fn to_name(&self, known: &[&str]) -> String {
        let written = self.to_string();
        let mut alike = known.iter().filter(|name| self.as_text().is_none() && name.eq_ignore_ascii_case(&written));
        alike.next().filter(|_| alike.next().is_none()).map_or_else(|| written.clone(), ToString::to_string)
    }

    pub(crate) fn is_too_large_for_f32(&self) -> bool {
        matches!(*self, Self::Scalar(Scalar::F64(number)) if number.is_finite() && (number as f32).is_infinite())
    }
}

/// Shows a key in a message.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) | Self::Name(text) => f.write_str(text),
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Unit => f.write_str("null"),
            Self::None => f.write_str("None"),
            _ => f.write_str("…"),
        }
    }
}
