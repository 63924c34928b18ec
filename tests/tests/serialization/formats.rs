use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    /// Through `serde_json::Value`, whose maps put `name` after `code` and `data`.
    SortedJson,
    Ron,
    Toml,
    Postcard,
}

pub const ALL: [Format; 5] = [Format::Json, Format::SortedJson, Format::Ron, Format::Toml, Format::Postcard];
pub const TEXT: [Format; 4] = [Format::Json, Format::SortedJson, Format::Ron, Format::Toml];

/// The field after the value shows whether a load took too many or too few bytes.
#[derive(Serialize, Deserialize)]
struct Record<T> {
    value: T,
    after: u8,
}

impl Format {
    /// Saves a value, and loads it as a type that may be from another release of the game.
    pub fn carry<T: DeserializeOwned>(self, value: &impl Serialize) -> Result<T, String> {
        let record = Record { value, after: 42 };
        let loaded: Record<T> = match self {
            Self::Json => serde_json::from_str(&serde_json::to_string(&record).unwrap()).map_err(|e| e.to_string()),
            Self::SortedJson => {
                let mut sorted = serde_json::to_value(&record).unwrap();
                sorted.sort_all_objects();
                serde_json::from_value(sorted).map_err(|e| e.to_string())
            }
            Self::Ron => ron::from_str(&ron::to_string(&record).unwrap()).map_err(|e| e.to_string()),
            Self::Toml => toml::from_str(&toml::to_string(&record).unwrap()).map_err(|e| e.to_string()),
            Self::Postcard => postcard::from_bytes(&postcard::to_allocvec(&record).unwrap()).map_err(|e| e.to_string()),
        }?;
        assert_eq!(loaded.after, 42, "{self:?}");
        Ok(loaded.value)
    }
}

/// Checks that a value loads as `expected` from each of the formats.
#[track_caller]
pub fn assert_loads_as<T>(formats: &[Format], saved: &impl Serialize, expected: &T)
where
    T: DeserializeOwned + PartialEq + std::fmt::Debug,
{
    for format in formats {
        assert_eq!(format.carry::<T>(saved).as_ref(), Ok(expected), "{format:?}");
    }
}

/// Checks that no format loads the value, and that the text formats say why. Postcard drops messages.
#[track_caller]
pub fn assert_refused<T: DeserializeOwned + std::fmt::Debug>(saved: &impl Serialize, reason: &str) {
    for format in ALL {
        let error = format.carry::<T>(saved).unwrap_err();
        assert!(format == Format::Postcard || error.contains(reason), "{format:?}: {error}");
    }
}
