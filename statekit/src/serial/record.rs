//! A *record* is a struct whose fields may each be left out.
//!
//! In a text format it is a map by name. In a binary one it is a bit for each field that is there, and a tuple of those.

use core::convert::Infallible;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, SerializeTuple, Serializer};

use super::text::Text;

pub trait Field: Copy + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];
    fn place(self) -> usize;
}

macro_rules! fields {
    ($($(#[$doc:meta])* pub enum $Enum:ident { $($Field:ident = $name:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq)]
        pub enum $Enum { $($Field,)* }

        impl $crate::serial::record::Field for $Enum {
            const ALL: &'static [Self] = &[$(Self::$Field),*];
            const NAMES: &'static [&'static str] = &[$($name),*];

            fn place(self) -> usize {
                self as usize
            }
        }
    )*};
}
pub(super) use fields;

pub trait WriteFields {
    /// Shows the fields in the order of their enum.
    fn write<W: Writer>(&self, writer: &mut W) -> Result<(), W::Error>;
}

pub trait Writer {
    type Error;
    fn field(&mut self, field: impl Field, value: Option<impl Serialize>) -> Result<(), Self::Error>;
}

/// A bit for each field that is there.
struct Present(u32);

impl Writer for Present {
    type Error = Infallible;

    fn field(&mut self, field: impl Field, value: Option<impl Serialize>) -> Result<(), Infallible> {
        self.0 |= u32::from(value.is_some()) << field.place();
        Ok(())
    }
}

struct ByName<M>(M);

impl<M: SerializeMap> Writer for ByName<M> {
    type Error = M::Error;

    fn field(&mut self, field: impl Field, value: Option<impl Serialize>) -> Result<(), M::Error> {
        value.map_or(Ok(()), |value| self.0.serialize_entry(name(field), &value))
    }
}

struct InOrder<T>(T);

impl<T: SerializeTuple> Writer for InOrder<T> {
    type Error = T::Error;

    fn field(&mut self, _: impl Field, value: Option<impl Serialize>) -> Result<(), T::Error> {
        value.map_or(Ok(()), |value| self.0.serialize_element(&value))
    }
}

fn name<F: Field>(field: F) -> &'static str {
    F::NAMES[field.place()]
}

pub struct Record<R> {
    fields: R,
    present: u32,
}

impl<R: WriteFields> Record<R> {
    pub fn new(fields: R) -> Self {
        let mut present = Present(0);
        let Ok(()) = fields.write(&mut present);
        Self { fields, present: present.0 }
    }

    pub fn len(&self) -> usize {
        self.present.count_ones() as usize
    }

    /// Writes a map, whose first entries may be the caller's.
    pub fn end_map<M: SerializeMap>(&self, map: M) -> Result<M::Ok, M::Error> {
        let mut writer = ByName(map);
        self.fields.write(&mut writer).and_then(|()| writer.0.end())
    }

    /// Writes the two last elements of a tuple.
    pub fn end_tuple<T: SerializeTuple>(&self, mut tuple: T) -> Result<T::Ok, T::Error> {
        tuple.serialize_element(&self.present)?;
        tuple.serialize_element(&Values(self))?;
        tuple.end()
    }
}

impl<R: WriteFields> Serialize for Record<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.end_map(serializer.serialize_map(Some(self.len()))?)
        } else {
            self.end_tuple(serializer.serialize_tuple(2)?)
        }
    }
}

struct Values<'a, R>(&'a Record<R>);

impl<R: WriteFields> Serialize for Values<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut writer = InOrder(serializer.serialize_tuple(self.0.len())?);
        self.0.fields.write(&mut writer).and_then(|()| writer.0.end())
    }
}

pub trait ReadFields<'de> {
    type Field: Field;

    fn read<D: Deserializer<'de>>(&mut self, field: Self::Field, deserializer: D) -> Result<(), D::Error>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// For a record that has a short form.
    fn read_word<E: Error>(&mut self, _word: &str) -> Option<Result<(), E>> {
        None
    }
}

/// How a record was written. serde shows a binary format as a text one while it buffers for `flatten` or `untagged`.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Text,
    Binary,
}

pub struct RecordSeed<'a, R>(pub &'a mut R);

impl<'de, R: ReadFields<'de>> DeserializeSeed<'de> for RecordSeed<'_, R> {
    type Value = Style;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Style, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(self)
        } else {
            deserializer.deserialize_tuple(2, self)
        }
    }
}

impl<'de, R: ReadFields<'de>> Visitor<'de> for RecordSeed<'_, R> {
    type Value = Style;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Style, E> {
        let outcome = self.0.read_word(word);
        outcome.unwrap_or_else(|| Err(E::invalid_type(serde::de::Unexpected::Str(word), &self))).map(|()| Style::Text)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Style, M::Error> {
        let mut seen = 0_u32;
        while let Some(field) = map.next_key_seed(FieldName::<R::Field>(PhantomData))? {
            if seen >> field.place() & 1 == 1 {
                return Err(Error::duplicate_field(name(field)));
            }
            seen |= 1 << field.place();
            map.next_value_seed(FieldSeed(self.0, field))?;
        }
        Ok(Style::Text)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<Style, S::Error> {
        let present: u32 = element(&mut parts, PhantomData)?;
        if present >> R::Field::ALL.len() != 0 {
            return Err(Error::custom("the saved state has a part that only a later release of statekit reads"));
        }
        element(&mut parts, ValuesSeed(self.0, present)).map(|()| Style::Binary)
    }
}

/// The next element of a list that must have one.
pub fn element<'de, S: SeqAccess<'de>, T: DeserializeSeed<'de>>(list: &mut S, seed: T) -> Result<T::Value, S::Error> {
    list.next_element_seed(seed)?.ok_or_else(|| Error::custom("a list in the saved state ends early"))
}

struct FieldName<F>(PhantomData<F>);

impl<'de, F: Field> DeserializeSeed<'de> for FieldName<F> {
    type Value = F;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<F, D::Error> {
        let find = |key: &str| {
            F::ALL.iter().copied().find(|&field| name(field) == key).ok_or_else(|| Error::unknown_field(key, F::NAMES))
        };
        Text("a field's name", find).deserialize(deserializer)?
    }
}

pub struct FieldSeed<'a, R, F>(pub &'a mut R, pub F);

impl<'de, R: ReadFields<'de>> DeserializeSeed<'de> for FieldSeed<'_, R, R::Field> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.read(self.1, deserializer)
    }
}

struct ValuesSeed<'a, R>(&'a mut R, u32);

impl<'de, R: ReadFields<'de>> DeserializeSeed<'de> for ValuesSeed<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_tuple(self.1.count_ones() as usize, self)
    }
}

impl<'de, R: ReadFields<'de>> Visitor<'de> for ValuesSeed<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut values: S) -> Result<(), S::Error> {
        let mut present = R::Field::ALL.iter().filter(|field| self.1 >> field.place() & 1 == 1);
        present.try_for_each(|&field| element(&mut values, FieldSeed(self.0, field)))
    }
}
