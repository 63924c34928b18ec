//! Tells what each `null` that serde_json writes for a value stands for. Reading the JSON back would not show a NaN in
//! an `Option`, nor a `Some(None)`: both come back as `None`.

use std::fmt::Display;
use std::prelude::rust_2024::*;

use serde::ser::{self, Error as _, Serialize, Serializer};
use serde_json::Error;

use super::infinities::{NEGATIVE, POSITIVE};

/// For each `null` in turn, the string to write in its place if it is an infinity.
pub fn stand_ins(value: &impl Serialize) -> Result<Vec<Option<&'static str>>, serde_path_to_error::Error<Error>> {
    let mut nulls = Nulls(Vec::new());
    serde_path_to_error::serialize(value, &mut nulls).map(|_| nulls.0)
}

/// A serializer that writes nothing, and tells of each value whether it stays `null`.
struct Nulls(Vec<Option<&'static str>>);

type IsNull = Result<bool, Error>;

macro_rules! scalars {
    ($($method:ident($($parameter:ty),*);)*) => {$(
        fn $method(self, $(_: $parameter),*) -> IsNull {
            Ok(false)
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($($parameter:ty),*) -> $Compound:ident;)*) => {$(
        type $Compound = Self;

        fn $method(self, $(_: $parameter),*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
}

impl Serializer for &mut Nulls {
    type Ok = bool;
    type Error = Error;

    scalars! {
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64); serialize_i128(i128);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u64(u64); serialize_u128(u128);
        serialize_bool(bool); serialize_char(char); serialize_str(&str); serialize_bytes(&[u8]);
        serialize_unit_variant(&'static str, u32, &'static str);
    }

    compounds! {
        serialize_seq(Option<usize>) -> SerializeSeq;
        serialize_tuple(usize) -> SerializeTuple;
        serialize_tuple_struct(&'static str, usize) -> SerializeTupleStruct;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> SerializeTupleVariant;
        serialize_struct(&'static str, usize) -> SerializeStruct;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> SerializeStructVariant;
        serialize_map(Option<usize>) -> SerializeMap;
    }

    fn serialize_f32(self, number: f32) -> IsNull {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> IsNull {
        if number.is_nan() {
            return Err(Error::custom("JSON cannot hold NaN"));
        }
        self.0.extend(number.is_infinite().then_some(Some(if number > 0.0 { POSITIVE } else { NEGATIVE })));
        Ok(false)
    }

    fn serialize_unit(self) -> IsNull {
        self.0.push(None);
        Ok(true)
    }

    fn serialize_none(self) -> IsNull {
        self.serialize_unit()
    }

    fn serialize_unit_struct(self, _: &'static str) -> IsNull {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> IsNull {
        match value.serialize(self)? {
            true => Err(Error::custom("JSON cannot tell `Some(None)` or `Some(())` from `None`; use an enum")),
            false => Ok(false),
        }
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> IsNull {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, value: &T) -> IsNull {
        value.serialize(self).map(|_| false)
    }

    fn collect_str<T: Display + ?Sized>(self, _: &T) -> IsNull {
        Ok(false)
    }
}

macro_rules! insides {
    ($($Compound:ident: $($method:ident($($key:ty)?)),*;)*) => {$(
        impl ser::$Compound for &mut Nulls {
            type Ok = bool;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Error> {
                value.serialize(&mut **self).map(drop)
            })*

            fn end(self) -> IsNull {
                Ok(false)
            }
        }
    )*};
}

insides! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStruct: serialize_field(&'static str);
    SerializeStructVariant: serialize_field(&'static str);
    SerializeMap: serialize_key(), serialize_value();
}
