//! Looks at a value for what its JSON would not show: what each `null` stands for, and which type each `u64` is of.
//!
//! Reading the JSON back would not show a NaN in an `Option`, nor a `Some(None)`: both come back as `None`. The survey also
//! fails wherever writing does, and then knows the path.

use std::any::type_name;
use std::fmt::Display;
use std::prelude::rust_2024::*;

use serde::ser::{self, Error as _, Serialize, Serializer};
use serde_json::Error;

use super::infinities::{NEGATIVE, POSITIVE};
use super::writer::check_depth;

/// Judges a `u64` that is about to be saved. It gets the name of the type that writes it, within those of any pointers.
pub type NumberCheck = fn(&str, u64) -> Result<(), String>;

/// For each `null` in turn, the string to write in its place if it is an infinity.
pub fn stand_ins(
    value: &impl Serialize,
    check: NumberCheck,
) -> Result<Vec<Option<&'static str>>, serde_path_to_error::Error<Error>> {
    let mut survey = Survey { stand_ins: Vec::new(), depth: 0, innermost_type: "", check };
    serde_path_to_error::serialize(value, &mut survey).map(|_| survey.stand_ins)
}

/// A serializer that writes nothing, and tells of each value whether it stays `null`.
struct Survey {
    stand_ins: Vec<Option<&'static str>>,
    /// In brackets. A variant has a pair of its own.
    depth: usize,
    innermost_type: &'static str,
    check: NumberCheck,
}

impl Survey {
    fn visit<T: Serialize + ?Sized>(&mut self, value: &T) -> IsNull {
        self.innermost_type = type_name::<T>();
        value.serialize(self)
    }

    fn open(&mut self, brackets: usize) -> Result<&mut Self, Error> {
        self.depth += brackets;
        check_depth(self.depth).map(|()| self).map_err(Error::custom)
    }

    fn close(&mut self, brackets: usize) -> IsNull {
        self.depth -= brackets;
        Ok(false)
    }
}

type IsNull = Result<bool, Error>;

macro_rules! scalars {
    ($($method:ident($($parameter:ty),*);)*) => {$(
        fn $method(self, $(_: $parameter),*) -> IsNull {
            Ok(false)
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($($parameter:ty),*) -> $Compound:ident in $brackets:literal;)*) => {$(
        type $Compound = Self;

        fn $method(self, $(_: $parameter),*) -> Result<Self, Error> {
            self.open($brackets)
        }
    )*};
}

impl Serializer for &mut Survey {
    type Ok = bool;
    type Error = Error;

    scalars! {
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64); serialize_i128(i128);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u128(u128);
        serialize_bool(bool); serialize_char(char); serialize_str(&str); serialize_bytes(&[u8]);
        serialize_unit_variant(&'static str, u32, &'static str);
    }

    compounds! {
        serialize_seq(Option<usize>) -> SerializeSeq in 1;
        serialize_tuple(usize) -> SerializeTuple in 1;
        serialize_tuple_struct(&'static str, usize) -> SerializeTupleStruct in 1;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> SerializeTupleVariant in 2;
        serialize_struct(&'static str, usize) -> SerializeStruct in 1;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> SerializeStructVariant in 2;
        serialize_map(Option<usize>) -> SerializeMap in 1;
    }

    fn serialize_u64(self, number: u64) -> IsNull {
        (self.check)(self.innermost_type, number).map(|()| false).map_err(Error::custom)
    }

    fn serialize_f32(self, number: f32) -> IsNull {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> IsNull {
        if number.is_nan() {
            return Err(Error::custom("JSON cannot hold NaN"));
        }
        self.stand_ins.extend(number.is_infinite().then_some(Some(if number > 0.0 { POSITIVE } else { NEGATIVE })));
        Ok(false)
    }

    fn serialize_unit(self) -> IsNull {
        self.stand_ins.push(None);
        Ok(true)
    }

    fn serialize_none(self) -> IsNull {
        self.serialize_unit()
    }

    fn serialize_unit_struct(self, _: &'static str) -> IsNull {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> IsNull {
        match self.visit(value)? {
            true => Err(Error::custom("JSON cannot tell `Some(None)` or `Some(())` from `None`; use an enum")),
            false => Ok(false),
        }
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> IsNull {
        self.visit(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, value: &T) -> IsNull {
        self.open(1)?.visit(value)?;
        self.close(1)
    }

    fn collect_str<T: Display + ?Sized>(self, _: &T) -> IsNull {
        Ok(false)
    }
}

macro_rules! insides {
    ($($Compound:ident in $brackets:literal: $($method:ident($($key:ty)?)),*;)*) => {$(
        impl ser::$Compound for &mut Survey {
            type Ok = bool;
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Error> {
                self.visit(value).map(drop)
            })*

            fn end(self) -> IsNull {
                self.close($brackets)
            }
        }
    )*};
}

insides! {
    SerializeSeq in 1: serialize_element();
    SerializeTuple in 1: serialize_element();
    SerializeTupleStruct in 1: serialize_field();
    SerializeTupleVariant in 2: serialize_field();
    SerializeStruct in 1: serialize_field(&'static str);
    SerializeStructVariant in 2: serialize_field(&'static str);
}

impl ser::SerializeMap for &mut Survey {
    type Ok = bool;
    type Error = Error;

    /// Fails as serde_json does for a key that is no string or number, so that this gets its path too.
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        serde_json::Serializer::new(std::io::sink()).serialize_map(None)?.serialize_key(key)?;
        self.visit(key).map(drop)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.visit(value).map(drop)
    }

    fn end(self) -> IsNull {
        self.close(1)
    }
}
