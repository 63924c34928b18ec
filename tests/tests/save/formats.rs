//! The formats that tables are tested in.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;
use statekit::save::StateTable;

use crate::classes::Door;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Toml,
    Json,
    Yaml,
    Ron,
    RonWithNames,
    RonWith(Extensions),
}

impl Format {
    pub const FOUR: [Self; 4] = [Self::Toml, Self::Json, Self::Yaml, Self::Ron];

    /// `None` if the format cannot hold the value.
    pub fn write(self, value: &impl Serialize) -> Option<String> {
        let ron = |config: PrettyConfig| ron::ser::to_string_pretty(value, config.depth_limit(0)).ok();
        match self {
            Self::Toml => toml::to_string(value).ok(),
            Self::Json => serde_json::to_string(value).ok(),
            Self::Yaml => serde_norway::to_string(value).ok(),
            Self::Ron => ron(PrettyConfig::new()),
            Self::RonWithNames => ron(PrettyConfig::new().struct_names(true)),
            Self::RonWith(extensions) => ron(PrettyConfig::new().extensions(extensions)),
        }
    }

    pub fn load<T: DeserializeOwned>(self, text: &str) -> Result<T, String> {
        match self {
            Self::Toml => toml::from_str(text).map_err(|error| error.to_string()),
            Self::Json => serde_json::from_str(text).map_err(|error| error.to_string()),
            Self::Yaml => serde_norway::from_str(text).map_err(|error| error.to_string()),
            Self::Ron | Self::RonWithNames | Self::RonWith(_) => ron::from_str(text).map_err(|error| error.to_string()),
        }
    }

    /// The values of `Closed`, `Opened` and `Jammed`.
    pub fn rows<P: DeserializeOwned + Clone>(self, text: &str) -> Result<Vec<P>, String> {
        Ok(self.load::<StateTable<Door, P>>(text)?.iter().map(|(_, row)| row.clone()).collect())
    }

    /// JSON's maps, lists and scalars in this format.
    pub fn translate(self, json: &str) -> String {
        self.write(&serde_json::from_str::<serde_json::Value>(json).unwrap()).unwrap()
    }
}

/// The rows of a table that is given as JSON, which must be the same in all four formats.
#[track_caller]
pub fn rows_in_all<P: DeserializeOwned + Clone + PartialEq + std::fmt::Debug>(json: &str) -> Vec<P> {
    let rows = Format::Json.rows::<P>(json).unwrap();
    Format::FOUR
        .iter()
        .for_each(|format| assert_eq!(format.rows(&format.translate(json)).as_ref(), Ok(&rows), "{format:?}"));
    rows
}

/// Checks that each format refuses the table with exactly one line for each of `expected`.
#[track_caller]
pub fn assert_mistakes<P: DeserializeOwned>(json: &str, expected: &[&str]) {
    for format in Format::FOUR {
        let error = format.load::<StateTable<Door, P>>(&format.translate(json)).err().expect("it should be refused");
        assert_eq!(error.matches("the table of `Door`").count(), expected.len(), "{format:?}: {error}");
        expected.iter().for_each(|mistake| assert!(error.contains(mistake), "{format:?} lacks {mistake}: {error}"));
    }
}
