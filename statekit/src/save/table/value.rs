//! An entry's value, kept until each state that inherits it has been read.
//!
//! `serde_json::Value` would not do: it turns `inf` into `null`, takes only strings as keys, and keeps the last of two
//! fields with one name.

use std::fmt::{self, Display};
use std::prelude::rust_2024::*;

use serde::de::{Error, Visitor};

use super::dialect::Dialect;

#[derive(PartialEq)]
pub enum Value {
    /// `null`, or RON's `()`.
    Unit,
    /// RON's `None`.
    None,
    Scalar(Scalar),
    Text(String),
    /// The name of a struct or a variant in RON. `Name(..)` is a map with this as its one key.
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
        #[derive(Clone, Copy, PartialEq)]
        pub enum Scalar {
            $($Variant($kind),)*
        }

        impl Scalar {
            pub fn visit<'de, V: Visitor<'de>, E: Error>(self, visitor: V) -> Result<V::Value, E> {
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

    pub fn is_same_key(&self, other: &Self) -> bool {
        self == other || self.as_text().is_some_and(|text| other.as_text() == Some(text))
    }

    /// The fields of a map. `null` and `()` have none.
    pub fn fields(&self) -> Option<&[(Self, Self)]> {
        match self {
            Self::Map(fields) => Some(fields),
            Self::Unit | Self::None => Some(&[]),
            _ => None,
        }
    }

    /// The contents of RON's `name(..)`.
    pub fn named(&self, name: &str) -> Option<&Self> {
        match self.fields()? {
            [(key, contents)] if key.as_text() == Some(name) => Some(contents),
            _ => None,
        }
    }

    /// The name and the contents of RON's `Name(..)`.
    pub fn name_and_contents(&self) -> Option<(&str, &Self)> {
        if let [(Self::Name(name), contents)] = self.fields()? { Some((name, contents)) } else { None }
    }

    pub fn only_element(&self) -> Option<&Self> {
        if let Self::List(list) = self
            && let [element] = &list[..]
        {
            Some(element)
        } else {
            None
        }
    }

    /// The contents of RON's `Some(..)`.
    pub fn some(&self) -> Option<&Self> {
        if let Self::Some(contents) = self { Some(contents) } else { None }
    }

    /// YAML's loader passes over a tag unless it is asked for an enum.
    pub fn untagged(&self) -> &Self {
        if let Self::Tagged(tagged) = self { &tagged.1 } else { self }
    }

    /// The value as the name of a state, a field or a variant. A format takes a bare word such as `None`, `Null` or
    /// `True` for a literal, so that is looked up among the `known` names.
    pub fn as_name(&self, known: &[&'static str], dialect: Dialect) -> Option<&str> {
        let spells = |name: &&str| match (dialect, self) {
            (Dialect::Ron, Self::None) => *name == "None",
            (Dialect::Yaml, Self::Unit) => matches!(*name, "null" | "Null" | "NULL"),
            (Dialect::Ron | Dialect::Yaml, Self::Scalar(scalar)) => scalar.to_string().eq_ignore_ascii_case(name),
            _ => false,
        };
        self.as_text().or_else(|| {
            let mut candidates = known.iter().copied().filter(spells);
            candidates.next().filter(|_| candidates.next().is_none())
        })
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
