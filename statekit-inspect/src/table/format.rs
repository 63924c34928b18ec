//! Parses a file, into the game's table and into the values that the page shows.

use std::any::{Any, TypeId};
use std::error::Error;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use statekit::Stateful;
use statekit::save::StateTable;

use super::text::Syntax;
use super::value::Value;

/// A format other than TOML and JSON, for [`TableFile::parsed_by`](crate::TableFile::parsed_by).
///
/// ```
/// use serde::de::DeserializeSeed;
/// use statekit_inspect::TableFormat;
///
/// struct Ron;
///
/// impl TableFormat for Ron {
///     fn parse<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Result<S::Value, Box<dyn std::error::Error>> {
///         Ok(ron::Options::default().from_str_seed(text, seed)?)
///     }
/// }
/// ```
pub trait TableFormat {
    /// Runs `seed` on the format's deserializer of `text`.
    ///
    /// # Errors
    ///
    /// The format's own, which the page shows.
    fn parse<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Result<S::Value, Box<dyn Error>>;
}

struct Toml;

impl TableFormat for Toml {
    fn parse<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Parsed<S::Value> {
        Ok(seed.deserialize(toml::Deserializer::parse(text)?)?)
    }
}

struct Json;

impl TableFormat for Json {
    fn parse<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Parsed<S::Value> {
        let mut json = serde_json::Deserializer::from_str(text);
        let value = seed.deserialize(&mut json)?;
        json.end()?;
        Ok(value)
    }
}

pub type Parsed<T> = Result<T, Box<dyn Error>>;

/// A `StateTable` of some class.
pub type AnyTable = Box<dyn Any + Send>;

/// One format, for one type of table. Its functions take a file's text and the key that the table is under.
#[derive(Clone, Copy, Debug)]
pub struct Parser {
    pub table_type: TypeId,
    pub table: fn(&str, Option<&str>) -> Parsed<AnyTable>,
    pub values: fn(&str, Option<&str>) -> Parsed<Value>,
    /// `None` if it cannot be edited.
    pub syntax: Option<Syntax>,
}

impl Parser {
    pub fn by_extension<C: Stateful + 'static, P: DeserializeOwned + Send + 'static>(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "toml" => Some(Self::new::<Toml, C, P>(Some(Syntax::Toml))),
            "json" => Some(Self::new::<Json, C, P>(Some(Syntax::Json))),
            _ => None,
        }
    }

    pub fn read_only<F: TableFormat, C: Stateful + 'static, P: DeserializeOwned + Send + 'static>() -> Self {
        // RON tells the names of variants to nothing but serde's buffer, which has no room for YAML's tags.
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Buffered {
            Whole(Value),
        }

        Self {
            values: |text, under| {
                parse::<F, _>(text, under).map(|Buffered::Whole(value)| value).or_else(|_| parse::<F, _>(text, under))
            },
            ..Self::new::<F, C, P>(None)
        }
    }

    fn new<F: TableFormat, C: Stateful + 'static, P: DeserializeOwned + Send + 'static>(
        syntax: Option<Syntax>,
    ) -> Self {
        Self {
            table_type: TypeId::of::<StateTable<C, P>>(),
            table: |text, under| Ok(Box::new(parse::<F, StateTable<C, P>>(text, under)?)),
            values: parse::<F, Value>,
            syntax,
        }
    }
}

/// The message alone, for a text that is not on disk and whose lines would mean nothing to the user.
pub fn without_position(error: &(dyn Error + 'static)) -> String {
    let message = error.to_string();
    if let Some(error) = error.downcast_ref::<toml::de::Error>() {
        error.message().into()
    } else if let Some(error) = error.downcast_ref::<serde_json::Error>() {
        message.trim_end_matches(&format!(" at line {} column {}", error.line(), error.column())).into()
    } else {
        message
    }
}

fn parse<F: TableFormat, T: DeserializeOwned>(text: &str, under: Option<&str>) -> Parsed<T> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    match under {
        None => F::parse(text, PhantomData),
        Some(key) => F::parse(text, Under { key, value: PhantomData })?
            .ok_or_else(|| format!("the file has no table under `{key}`").into()),
    }
}

/// Reads the value of one key of a map, and skips the others.
struct Under<'a, T> {
    key: &'a str,
    value: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Under<'_, T> {
    type Value = Option<T>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<T>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Under<'_, T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map with the key `{}`", self.key)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Option<T>, M::Error> {
        let mut found = None;
        while let Some(key) = map.next_key::<Value>()? {
            if key.as_text() != Some(self.key) {
                map.next_value::<IgnoredAny>()?;
            } else if found.replace(map.next_value()?).is_some() {
                return Err(de::Error::custom(format_args!("`{}` is given twice", self.key)));
            }
        }
        Ok(found)
    }
}
