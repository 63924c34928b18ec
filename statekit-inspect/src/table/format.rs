//! Parses a file, into the game's table and into what its loader says of the text.

use std::any::{Any, TypeId};
use std::error::Error;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use statekit::__private::table::{Annotated, Source, Value};
use statekit::Stateful;
use statekit::save::{StateTable, TableRules};

use super::text::Syntax;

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

/// A text that is well formed. The table in it may have mistakes.
pub struct Loaded {
    pub table: Result<AnyTable, String>,
    pub source: Source,
}

/// One format, for one type of table.
#[derive(Clone, Copy, Debug)]
pub struct Parser {
    pub table_type: TypeId,
    /// Takes a file's text, and the key that the table is under.
    pub load: fn(&str, Option<&str>) -> Parsed<Loaded>,
    /// `None` if it cannot be edited.
    pub syntax: Option<Syntax>,
}

impl Parser {
    pub fn by_extension<C, P, R>(path: &Path) -> Option<Self>
    where
        C: Stateful + 'static,
        P: DeserializeOwned + Send + 'static,
        R: TableRules + Send + 'static,
    {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "toml" => Some(Self::new::<Toml, C, P, R>(Some(Syntax::Toml))),
            "json" => Some(Self::new::<Json, C, P, R>(Some(Syntax::Json))),
            _ => None,
        }
    }

    pub fn new<F: TableFormat, C, P, R>(syntax: Option<Syntax>) -> Self
    where
        C: Stateful + 'static,
        P: DeserializeOwned + Send + 'static,
        R: TableRules + Send + 'static,
    {
        let load = |text: &str, under: Option<&str>| {
            let Annotated { table, source } = parse::<F, Annotated<C, P, R>>(text, under)?;
            Ok(Loaded { table: table.map(|table| Box::new(table) as AnyTable), source })
        };
        Self { table_type: TypeId::of::<StateTable<C, P, R>>(), load, syntax }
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

/// All that a file holds, whichever tables the game has in it.
pub fn whole_file(syntax: Syntax, text: &str) -> Parsed<Value> {
    match syntax {
        Syntax::Toml => parse::<Toml, _>(text, None),
        Syntax::Json => parse::<Json, _>(text, None),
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
