//! Answers each `deserialize_*` call of the user's type. It takes every form that one of the formats has for it.

use std::prelude::rust_2024::*;
use std::sync::LazyLock;
use std::vec;

use serde::de::value::StrDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, Unexpected, VariantAccess, Visitor};

use super::fault::{Cause, Fault};
use super::items::{Names, visit_spoiled};
use super::reader::Reader;
use super::ron::{holds_buffer, is_buffer};
use super::value::{Scalar, Value};
use super::view::{Item, Key};

impl<'a> Reader<'_, 'a> {
    /// Hands over the value just as the format did.
    fn replay<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            _ if self.is_spoiled() => visit_spoiled(visitor),
            Value::Unit => visitor.visit_unit(),
            Value::None => visitor.visit_none(),
            Value::Scalar(scalar) => scalar.visit(visitor),
            Value::Text(text) | Value::Name(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::Some(contents) => visitor.visit_some(self.at(contents)),
            Value::List(_) => self.visit_list(self.view.items(self.value), visitor),
            Value::Map(_) => self.visit_fields(None, visitor),
            Value::Tagged(tagged) => self.visit_variant(&tagged.0, Some(&tagged.1), &[], visitor),
        }
    }

    /// For a type other than serde's buffer. RON would hide the names from it, and what it would then give is lost:
    /// `Name(a: 1)` is recorded just like `Name((a: 1))` and `{Name: (a: 1)}`.
    fn replay_without_names<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let keys = self.view.items(self.value).into_iter().map(|item| item.key);
        let word = keys.filter_map(|key| if let Key::Written(Value::Name(it)) = key { Some(it) } else { None }).next();
        let is_struct = |contents: &&Value| matches!(contents, Value::Map(_)) && contents.named().is_none();
        let fields = self.value.named().map(|(_, contents)| contents).filter(is_struct);
        match (self.value, word) {
            (Value::Name(_), _) if !self.view.syntax.is_lenient => visitor.visit_unit(),
            (_, None) => self.replay(visitor),
            (_, Some(word)) => {
                let identifiers = self.notes.borrow().identifiers;
                let value = self.at(fields.unwrap_or(self.value)).replay(visitor)?;
                // A struct or a tagged enum could have been written in only one of those ways.
                match holds_buffer::<V::Value>() || self.notes.borrow().identifiers > identifiers {
                    true => Ok(value),
                    false => Err(Fault::custom(format_args!(
                        "a value of any type cannot keep the name `{word}`; leave it out, or put a key in quotes"
                    ))),
                }
            }
        }
    }

    fn list<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value.untagged() {
            // RON's `()`, and nothing at all in YAML.
            Value::Unit => self.visit_list(Vec::new(), visitor),
            Value::List(_) => self.untagged().replay(visitor),
            _ => self.untagged().replay(visitor).map_err(|fault| match fault.cause {
                Cause::Other => Fault::custom(format_args!("{fault}; even a list of one has square brackets")),
                _ => fault,
            }),
        }
    }

    /// What follows the name of a tuple struct or a tuple variant.
    fn tuple<'de, V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        let is_numbered = |(place, (key, _)): (usize, &(Value, Value))| key.to_string().parse() == Ok(place);
        match self.value {
            // RON hands over `Name(x)` as `x`.
            only if len == 1 && self.view.syntax.is_ron => {
                self.at(&Value::Unit).visit_list(vec![Item::new(Key::Index(0), only)], visitor)
            }
            // TOML also takes `{ 0 = x, 1 = y }`.
            Value::Map(fields) if fields.iter().enumerate().all(is_numbered) => {
                self.visit_list(self.view.items(self.value), visitor)
            }
            _ => self.list(visitor),
        }
    }

    fn fields<'de, V: Visitor<'de>>(self, known: Option<Names>, visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            value if value.fields().is_some() => self.visit_fields(known, visitor),
            // Or the parentheses of a newtype around a faulty struct could pass for that struct.
            Value::List(_) if self.view.syntax.unwraps_newtypes => Err(Fault::invalid_type(Unexpected::Seq, &visitor)),
            _ => self.replay(visitor),
        }
    }

    fn visit_variant<'de, V: Visitor<'de>>(
        self,
        name: &'a Value,
        contents: Option<&'a Value>,
        known: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let contents = contents.map(|contents| Item::new(Key::Written(name), contents));
        visitor.visit_enum(Variant { holder: self, name: name.to_name(known), contents })
    }
}

macro_rules! quotable {
    ($($($method:ident)* => $visit:ident,)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self.value.as_text().filter(|_| self.is_key).and_then(|key| key.parse().ok()) {
                Some(key) => visitor.$visit(key),
                None => self.untagged().replay(visitor),
            }
        }
    )*)*};
}

macro_rules! forward {
    ($($($method:ident)* => $other:ident,)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.untagged().$other(visitor)
        }
    )*)*};
}

impl<'de> Deserializer<'de> for Reader<'_, '_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.note_untyped();
        let hides_names = self.view.syntax.is_ron && !is_buffer::<V::Value>() && !self.is_spoiled();
        if hides_names && !self.is_key { self.replay_without_names(visitor) } else { self.replay(visitor) }
    }

    quotable! {
        deserialize_bool => visit_bool,
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => visit_i64,
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => visit_u64,
        deserialize_i128 => visit_i128,
        deserialize_u128 => visit_u128,
        deserialize_f64 => visit_f64,
    }

    forward! {
        deserialize_bytes deserialize_byte_buf => replay,
        deserialize_char deserialize_string => deserialize_str,
        deserialize_seq => list,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let number = match self.value.untagged() {
            Value::Scalar(Scalar::F64(number)) => Some(*number),
            key => key.as_text().filter(|_| self.is_key).and_then(|key| key.parse().ok()),
        };
        // From the digits, since rounding them to `f64` first can give the neighbouring `f32`.
        match number.filter(|number| number.is_finite()).map(|number| (number, number.to_string().parse::<f32>())) {
            Some((_, Ok(narrow))) if narrow.is_finite() => visitor.visit_f32(narrow),
            Some((number, _)) => Err(Fault::custom(format_args!("`{number:e}` is too large for an `f32`"))),
            None => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.untagged().replay(visitor).map_err(|fault| match self.value.untagged() {
            // YAML's loader would give the text as it is written, which is lost: `1.10` and `1.1` are one number.
            literal @ (Value::Scalar(_) | Value::Unit) => {
                Fault::custom(format_args!("{fault}; if `{literal}` stands for text, put that in quotes"))
            }
            _ => fault,
        })
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.notes.borrow_mut().identifiers += usize::from(self.is_key);
        match self.value.untagged() {
            // To YAML's loader the tag `1` is a name, while serde would take a number for a variant's place.
            Value::Scalar(Scalar::U64(tag)) if !self.is_key => visitor.visit_str(&tag.to_string()),
            _ => self.deserialize_str(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            Value::None => visitor.visit_none(),
            // With `implicit_some`, RON's `()` is a struct with no fields.
            Value::Unit if !self.view.syntax.is_ron || self.view.syntax.is_lenient => visitor.visit_none(),
            Value::Some(contents) => visitor.visit_some(self.at(contents)),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if *self.value == Value::None { visitor.visit_unit() } else { self.untagged().replay(visitor) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Fault> {
        if self.value.as_text() == Some(name) { visitor.visit_unit() } else { self.deserialize_unit(visitor) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Fault> {
        let has_parentheses = self.view.syntax.is_ron && !self.view.syntax.unwraps_newtypes;
        visitor.visit_newtype_struct(match self.value {
            Value::List(list) if has_parentheses && list.len() == 1 => self.at(&list[0]),
            value => self.at(value.without_name(name)),
        })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        self.list(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, name: &str, len: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.value.named() {
            Some((written, contents)) if written == name => self.at(contents).tuple(len, visitor),
            _ => self.list(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.untagged().fields(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, known: Names, visitor: V) -> Result<V::Value, Fault> {
        let fields = if known.contains(&name) { self.value } else { self.value.without_name(name) };
        self.at(fields).untagged().fields(Some(known), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, known: Names, visitor: V) -> Result<V::Value, Fault> {
        static SOME: LazyLock<Value> = LazyLock::new(|| Value::Name("Some".into()));
        match self.value {
            Value::Tagged(tagged) => self.visit_variant(&tagged.0, Some(&tagged.1), known, visitor),
            Value::Map(only) if only.len() == 1 => self.visit_variant(&only[0].0, Some(&only[0].1), known, visitor),
            Value::Map(several) if several.len() > 1 => Err(Fault::custom(format_args!(
                "expected one key, and found both `{}` and `{}`; in a list, give each braces of its own",
                several[0].0, several[1].0
            ))),
            Value::Some(contents) => self.visit_variant(&SOME, Some(contents), known, visitor),
            word if word.as_text().is_some() || known.contains(&word.to_name(known).as_str()) => {
                self.visit_variant(word, None, known, visitor)
            }
            _ => self.replay(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.note_untyped();
        visitor.visit_unit()
    }
}

struct Variant<'r, 'a> {
    holder: Reader<'r, 'a>,
    name: String,
    /// `None` for a bare name.
    contents: Option<Item<'a>>,
}

impl<'r, 'a> Variant<'r, 'a> {
    fn read<T>(self, read: impl FnOnce(Reader<'r, 'a>) -> Result<T, Fault>) -> Result<T, Fault> {
        let bare = || Fault::custom(format_args!("`{}` needs a value", self.name));
        self.holder.within(self.contents.ok_or_else(bare)?, read)
    }
}

impl<'de> EnumAccess<'de> for Variant<'_, '_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(StrDeserializer::<Fault>::new(&self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_, '_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        match self.contents.map(|contents| contents.value) {
            None => Ok(()),
            // TOML has no unit, and takes `{}` and `[]` for one.
            Some(Value::Map(empty)) if empty.is_empty() => Ok(()),
            Some(Value::List(empty)) if empty.is_empty() => Ok(()),
            Some(_) => self.read(<()>::deserialize),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        self.read(|contents| seed.deserialize(contents))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        self.read(|contents| contents.tuple(len, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value, Fault> {
        self.read(|contents| contents.fields(Some(known), visitor))
    }
}
