//! TOML leaves a `None` out of a map, and what is left out could also be what a patch has added. So in a text format
//! the values that are `None` are listed apart, by name.

use core::fmt::{self, Display};
use core::marker::PhantomData;

use serde::de::{self, Deserializer, Visitor};
use serde::ser::{Impossible, Serialize, Serializer};

/// Also of a newtype around `None`.
pub fn is_none(value: &impl Serialize) -> bool {
    value.serialize(Probe).is_ok()
}

/// Fails at the first sign of any other value.
struct Probe;

macro_rules! others {
    ($($method:ident$(<$T:ident: $Bound:path>)?($($parameter:ty),*) $(-> $Compound:ident)?;)*) => {$(
        $(type $Compound = Impossible<(), fmt::Error>;)?

        #[allow(unused_parens)]
        fn $method$(<$T: $Bound + ?Sized>)?(self, $(_: $parameter),*) -> Result<($(Self::$Compound)?), fmt::Error> {
            Err(fmt::Error)
        }
    )*};
}

impl Serializer for Probe {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_none(self) -> fmt::Result {
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    others! {
        serialize_bool(bool); serialize_char(char); serialize_f32(f32); serialize_f64(f64);
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u64(u64);
        serialize_str(&str); serialize_bytes(&[u8]); collect_str<T: Display>(&T); serialize_some<T: Serialize>(&T);
        serialize_unit(); serialize_unit_struct(&'static str);
        serialize_unit_variant(&'static str, u32, &'static str);
        serialize_newtype_variant<T: Serialize>(&'static str, u32, &'static str, &T);
        serialize_seq(Option<usize>) -> SerializeSeq;
        serialize_tuple(usize) -> SerializeTuple;
        serialize_tuple_struct(&'static str, usize) -> SerializeTupleStruct;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> SerializeTupleVariant;
        serialize_map(Option<usize>) -> SerializeMap;
        serialize_struct(&'static str, usize) -> SerializeStruct;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> SerializeStructVariant;
    }
}

/// Gives such a value back.
pub struct Nothing<E>(pub PhantomData<E>);

impl<'de, E: de::Error> Deserializer<'de> for Nothing<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        visitor.visit_none()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, E> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct seq
        tuple tuple_struct map struct enum identifier ignored_any
    }
}
