//! JSON has no infinity, so a save has a string in its place, which starts with a character that nobody types.
//!
//! serde_json takes no hint about that, so each of its deserializers and visitors is wrapped to turn the string back.

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde_json::value::RawValue;

pub const POSITIVE: &str = "\u{1}inf+";
pub const NEGATIVE: &str = "\u{1}inf-";
/// How both start in JSON.
pub const MARK: &str = r#""\u0001inf"#;

fn infinity(text: &str) -> Option<f64> {
    match text {
        POSITIVE => Some(f64::INFINITY),
        NEGATIVE => Some(f64::NEG_INFINITY),
        _ => None,
    }
}

pub struct Infinities<T> {
    inner: T,
    /// It is a visitor that has not said what it expects, so a string may be a number.
    takes_any: bool,
}

impl<T> Infinities<T> {
    pub fn new(inner: T) -> Self {
        Self { inner, takes_any: false }
    }
}

macro_rules! requests {
    ($($method:ident($($argument:ident: $ty:ty),*);)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $ty,)* visitor: V) -> Result<V::Value, Self::Error> {
            self.inner.$method($($argument,)* Infinities::new(visitor))
        }
    )*};
}

/// A number that is read as any value and then narrowed can come out wrong, so its digits are read as its own type.
macro_rules! floats {
    ($($method:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            let json = <&RawValue>::deserialize(self.inner)?.get();
            let mut value = serde_json::Deserializer::from_str(json);
            let outcome = if json.starts_with(MARK) { Infinities::new(&mut value).deserialize_any(visitor) } else { value.$method(visitor) };
            outcome.map_err(Error::custom)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Infinities<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(Infinities { inner: visitor, takes_any: true })
    }

    floats! { deserialize_f32; deserialize_f64; }

    requests! {
        deserialize_i8(); deserialize_i16(); deserialize_i32(); deserialize_i64(); deserialize_i128();
        deserialize_u8(); deserialize_u16(); deserialize_u32(); deserialize_u64(); deserialize_u128();
        deserialize_bool(); deserialize_char(); deserialize_str(); deserialize_string(); deserialize_bytes();
        deserialize_byte_buf(); deserialize_option(); deserialize_unit(); deserialize_seq(); deserialize_map();
        deserialize_identifier(); deserialize_ignored_any();
        deserialize_unit_struct(name: &'static str);
        deserialize_newtype_struct(name: &'static str);
        deserialize_tuple(len: usize);
        deserialize_tuple_struct(name: &'static str, len: usize);
        deserialize_struct(name: &'static str, fields: &'static [&'static str]);
        deserialize_enum(name: &'static str, variants: &'static [&'static str]);
    }
}

macro_rules! scalars {
    ($($method:ident($($value:ident: $ty:ty)?);)*) => {$(
        fn $method<E: Error>(self, $($value: $ty)?) -> Result<V::Value, E> {
            self.inner.$method($($value)?)
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($Access:ident);)*) => {$(
        fn $method<A: $Access<'de>>(self, access: A) -> Result<V::Value, A::Error> {
            self.inner.$method(Infinities::new(access))
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Infinities<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    // A string with an escape in it is never borrowed.
    fn visit_str<E: Error>(self, text: &str) -> Result<V::Value, E> {
        match infinity(text).filter(|_| self.takes_any) {
            Some(number) => self.inner.visit_f64(number),
            None => self.inner.visit_str(text),
        }
    }

    scalars! {
        visit_bool(value: bool); visit_i64(value: i64); visit_i128(value: i128); visit_u64(value: u64);
        visit_u128(value: u128); visit_f64(value: f64); visit_borrowed_str(value: &'de str); visit_bytes(value: &[u8]);
        visit_borrowed_bytes(value: &'de [u8]); visit_none(); visit_unit();
    }

    compounds! {
        visit_some(Deserializer); visit_newtype_struct(Deserializer); visit_seq(SeqAccess); visit_map(MapAccess);
        visit_enum(EnumAccess);
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Infinities<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(Infinities::new(deserializer))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Infinities<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(Infinities::new(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Infinities<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(Infinities::new(seed))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Infinities<A> {
    type Error = A::Error;
    type Variant = Infinities<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        self.inner.variant_seed(seed).map(|(name, variant)| (name, Infinities::new(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Infinities<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(Infinities::new(seed))
    }

    requests! { tuple_variant(len: usize); struct_variant(fields: &'static [&'static str]); }
}
