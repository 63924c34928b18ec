//! The two questions that RON raises, and that serde has no call for. No other format needs either.
//!
//! Asked for a value of unknown type, RON reports the newtype `(1)` as JSON reports the list `[1]`. And it tells the
//! name of a variant or a struct only to the buffer that serde reads an untagged enum into.

use std::any::type_name;
use std::cell::Cell;
use std::sync::LazyLock;

use serde::de::{Error, IgnoredAny, Visitor, value};
use serde::{Deserialize, Deserializer};

/// How the recorded values are to be taken.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Syntax {
    pub is_ron: bool,
    /// The file has RON's extension `unwrap_newtypes`, so a list of one is no newtype's parentheses.
    pub unwraps_newtypes: bool,
    /// Takes two forms that RON refuses: `()` as `None`, and a bare word as text for a type that asks for any value.
    pub is_lenient: bool,
}

impl Syntax {
    /// The error type stays the same through `flatten`, and through adapters such as serde_path_to_error.
    pub fn of_format<E: Error>() -> Self {
        Self { is_ron: type_name::<E>().starts_with("ron::"), ..Self::default() }
    }

    /// The ways in which the format can be taken, the usual one first.
    pub fn readings(self) -> impl Iterator<Item = Self> {
        let all = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        let readings = all.take(if self.is_ron { 4 } else { 1 });
        readings.map(move |(unwraps_newtypes, is_lenient)| Self { unwraps_newtypes, is_lenient, ..self })
    }
}

/// Reads into serde's buffer, and keeps nothing.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Buffered {
    Nothing(IgnoredAny),
}

/// Learnt from what [`Buffered`] asks for, so serde is free to rename it.
static BUFFER: LazyLock<&str> = LazyLock::new(|| {
    let name = Cell::new("");
    _ = Buffered::deserialize(NameOfResult(&name));
    name.get()
});

/// As for an untagged enum, or a field beside a `flatten`.
pub fn is_buffer<T>() -> bool {
    type_name::<T>() == *BUFFER
}

/// Also as for an internally tagged enum, which pairs it with the tag.
pub fn holds_buffer<T>() -> bool {
    type_name::<T>().contains(*BUFFER)
}

struct NameOfResult<'a>(&'a Cell<&'static str>);

impl<'de> Deserializer<'de> for NameOfResult<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, value::Error> {
        self.0.set(type_name::<V::Value>());
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
