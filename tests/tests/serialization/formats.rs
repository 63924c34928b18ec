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
    /// A binary format that can skip a value.
    Cbor,
}

pub const ALL: [Format; 6] =
    [Format::Json, Format::SortedJson, Format::Ron, Format::Toml, Format::Cbor, Format::Postcard];
pub const SKIPPING: [Format; 5] = [Format::Json, Format::SortedJson, Format::Ron, Format::Toml, Format::Cbor];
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
            Self::Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(&record, &mut bytes).unwrap();
                ciborium::from_reader(&bytes[..]).map_err(|e| e.to_string())
            }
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

/// Checks that a value is written as the files `frozen/version-2/{name}.*` show, and loads from those and from what the
/// first form made of it, which is no smaller.
#[track_caller]
pub fn assert_frozen<T>(name: &str, value: &T, (old_json, old_bytes): (&str, &[u8]))
where
    T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let (json, bytes) = frozen(name, value);
    assert!(bytes.len() <= old_bytes.len(), "{} bytes, where the first form has {}", bytes.len(), old_bytes.len());
    for (json, bytes) in [(&json[..], &bytes[..]), (old_json, old_bytes)] {
        assert_eq!(&serde_json::from_str::<T>(json).unwrap(), value);
        assert_eq!(&postcard::from_bytes::<T>(bytes).unwrap(), value);
        assert!((0..bytes.len()).all(|end| postcard::from_bytes::<T>(&bytes[..end]).is_err()));
    }
}

/// Gives the two files, once it has checked that the value is written as they show.
#[track_caller]
pub fn frozen(name: &str, value: &impl Serialize) -> (String, Vec<u8>) {
    let path = format!("{}/tests/serialization/frozen/version-2/{name}", env!("CARGO_MANIFEST_DIR"));
    let json = std::fs::read_to_string(format!("{path}.json")).unwrap();
    let bytes = std::fs::read(format!("{path}.postcard")).unwrap();
    assert_eq!(serde_json::to_string(value).unwrap(), json.trim_end());
    assert_eq!(postcard::to_allocvec(value).unwrap(), bytes);
    (json, bytes)
}
