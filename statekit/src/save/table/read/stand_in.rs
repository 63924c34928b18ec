//! A made-up value that takes the place of a written one in a trial. No table keeps it.

use std::iter;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error, IntoDeserializer, Visitor};

use super::fault::Fault;

/// A value of any type, so that reading can go on past one that is wrong or missing.
#[derive(Clone, Copy)]
pub struct StandIn {
    /// Ends the descent into an enum whose first variant holds that enum.
    depth_left: u8,
}

impl StandIn {
    pub const NEW: Self = Self { depth_left: 16 };

    fn refused() -> Fault {
        Fault::custom("no value can stand in here")
    }

    fn inner(self) -> Result<Self, Fault> {
        Ok(Self { depth_left: self.depth_left.checked_sub(1).ok_or_else(Self::refused)? })
    }
}

impl IntoDeserializer<'_, Fault> for StandIn {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! constants {
    ($($($method:ident)* => $visit:ident($($value:expr)?),)*) => {$(
        constants!(@each $visit ($($value)?) $($method)*);
    )*};
    (@each $visit:ident $arguments:tt $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit $arguments
        }
    )*};
}

impl<'de> Deserializer<'de> for StandIn {
    type Error = Fault;

    constants! {
        deserialize_any deserialize_unit deserialize_ignored_any => visit_unit(),
        deserialize_option => visit_none(),
        deserialize_bool => visit_bool(false),
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128 => visit_i64(1),
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128 => visit_u64(1),
        deserialize_f32 deserialize_f64 => visit_f64(1.0),
        deserialize_char deserialize_str deserialize_string deserialize_identifier => visit_str("a"),
        deserialize_bytes deserialize_byte_buf => visit_bytes(&[]),
        deserialize_seq => visit_seq(SeqDeserializer::new(iter::empty::<Self>())),
        deserialize_map => visit_map(MapDeserializer::new(iter::empty::<(Self, Self)>())),
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self.inner()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(SeqDeserializer::new(iter::repeat_n(self.inner()?, len)))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, len: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(len, visitor)
    }

    // As a list, since `fields` has the aliases too.
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, variants: &[&str], visitor: V) -> Result<V::Value, Fault> {
        let first = variants.first().ok_or_else(Self::refused)?;
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(iter::once((*first, self.inner()?)))))
    }
}
