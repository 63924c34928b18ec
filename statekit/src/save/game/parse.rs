//! Reads a save, from its file or from a game's own save, straight into the text of its levels.

use std::collections::{BTreeMap, HashSet, btree_map};
use std::fmt;
use std::ops::Range;
use std::prelude::rust_2024::*;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::format::{FIRST_VERSION, FORMAT, NEWEST_VERSION, VERSION_WITH_FIELDS, newer_version};
use super::level::{Level, Packed};
use super::part::{Append, Part, Source};
use super::save_game::SaveGame;

pub fn parse_file(json: &str) -> serde_json::Result<SaveGame> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let save = Document(Source::File).deserialize(&mut deserializer)?;
    deserializer.end().map(|()| save)
}

pub fn parse_embedded<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SaveGame, D::Error> {
    Document(Source::Embedded).deserialize(deserializer)
}

/// What the objects of a save look like.
#[derive(Clone, Copy)]
struct Form {
    source: Source,
    version: u32,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct KnownFormat;

impl TryFrom<String> for KnownFormat {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        if name == FORMAT { Ok(Self) } else { Err("this is not a statekit save") }
    }
}

#[derive(Deserialize, Clone, Copy)]
#[serde(try_from = "u32")]
struct KnownVersion(u32);

impl TryFrom<u32> for KnownVersion {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            0 => Err("there is no format version 0".into()),
            FIRST_VERSION..=NEWEST_VERSION => Ok(Self(version)),
            _ => Err(newer_version(version.into())),
        }
    }
}

/// Fills `slot`, unless an earlier field of this name has.
fn once<T, E: Error>(slot: &mut Option<T>, name: &'static str, value: T) -> Result<(), E> {
    slot.replace(value).map_or(Ok(()), |_| Err(E::duplicate_field(name)))
}

fn given_twice<E: Error>(name: &str) -> E {
    E::custom(format_args!("`{name}` is given twice"))
}

struct Document(Source);

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum DocumentKey {
    Format,
    Version,
    Levels,
}

impl<'de> DeserializeSeed<'de> for Document {
    type Value = SaveGame;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<SaveGame, D::Error> {
        deserializer.deserialize_struct("SaveGame", &["format", "version", "levels"], self)
    }
}

impl<'de> Visitor<'de> for Document {
    type Value = SaveGame;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a statekit save")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<SaveGame, S::Error> {
        let short = |found| Error::invalid_length(found, &self);
        let KnownFormat = parts.next_element()?.ok_or_else(|| short(0))?;
        let KnownVersion(version) = parts.next_element()?.ok_or_else(|| short(1))?;
        parts.next_element_seed(Levels(Form { source: self.0, version }))?.ok_or_else(|| short(2))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<SaveGame, M::Error> {
        let (mut format, mut version, mut save) = (None::<KnownFormat>, None::<KnownVersion>, None);
        while let Some(key) = map.next_key()? {
            match key {
                DocumentKey::Format => once(&mut format, "format", map.next_value()?)?,
                DocumentKey::Version => once(&mut version, "version", map.next_value()?)?,
                DocumentKey::Levels => {
                    // Where keys are sorted the version comes last, and then the objects name their parts too.
                    let form = Form { source: self.0, version: version.map_or(NEWEST_VERSION, |known| known.0) };
                    once(&mut save, "levels", map.next_value_seed(Levels(form))?)?;
                }
            }
        }
        format.ok_or_else(|| Error::missing_field("format"))?;
        version.ok_or_else(|| Error::missing_field("version"))?;
        save.ok_or_else(|| Error::missing_field("levels"))
    }
}

struct Levels(Form);

impl<'de> DeserializeSeed<'de> for Levels {
    type Value = SaveGame;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<SaveGame, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Levels {
    type Value = SaveGame;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of levels")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<SaveGame, M::Error> {
        let mut levels = BTreeMap::<String, Level>::new();
        while let Some(name) = map.next_key()? {
            match levels.entry(name) {
                btree_map::Entry::Vacant(free) => free.insert(map.next_value_seed(Objects(self.0))?),
                btree_map::Entry::Occupied(taken) => return Err(given_twice(taken.key())),
            };
        }
        Ok(SaveGame { levels })
    }
}

struct Objects(Form);

impl<'de> DeserializeSeed<'de> for Objects {
    type Value = Level;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Level, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Objects {
    type Value = Level;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of objects")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Level, M::Error> {
        let (form, mut packed) = (self.0, Packed::default());
        // Ids that ascend, as they are written, cannot repeat. This has all of them once one is out of order.
        let mut unsorted: Option<HashSet<String>> = None;
        let mut start = 0;
        while map.next_key_seed(Append { text: &mut packed.text, part: Part::Name, source: form.source })?.is_some() {
            let id = &packed.text[start..];
            if unsorted.is_none() && packed.bounds.last().is_some_and(|last| packed.id(last) >= id) {
                unsorted = Some(packed.bounds.iter().map(|bounds| packed.id(bounds).into()).collect());
            }
            if unsorted.as_mut().is_some_and(|ids| !ids.insert(id.into())) {
                return Err(given_twice(id));
            }
            let [class, state, fields] = map.next_value_seed(Object { text: &mut packed.text, form })?;
            packed.bounds.push([start, class, state, fields, packed.text.len()]);
            start = packed.text.len();
        }
        if unsorted.is_some() {
            packed.bounds.sort_unstable_by_key(|&[id, class, ..]| &packed.text[id..class]);
        }
        Ok(packed.into())
    }
}

/// Appends an object's class, state and fields, and tells where each starts.
struct Object<'a> {
    text: &'a mut String,
    form: Form,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum ObjectKey {
    Class,
    State,
    Fields,
}

impl Object<'_> {
    fn append(&mut self, part: Part) -> Append<'_> {
        Append { text: self.text, part, source: self.form.source }
    }

    fn has_fields(&self) -> bool {
        self.form.version >= VERSION_WITH_FIELDS
    }

    /// Rewrites the parts, which are all that follows `start`, if they came in another order.
    fn put_in_order(self, start: usize, parts: [Range<usize>; 3]) -> [usize; 3] {
        if !parts.is_sorted_by_key(|part| (part.start, part.end)) {
            let ordered = parts.clone().map(|part| &self.text[part]).concat();
            self.text.replace_range(start.., &ordered);
        }
        let [class, state, _] = parts.map(|part| part.len());
        [start, start + class, start + class + state]
    }
}

impl<'de> DeserializeSeed<'de> for Object<'_> {
    type Value = [usize; 3];

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<[usize; 3], D::Error> {
        let keys: &[_] = if self.has_fields() { &["class", "state", "fields"] } else { &["class", "state"] };
        deserializer.deserialize_struct("Object", keys, self)
    }
}

impl<'de> Visitor<'de> for Object<'_> {
    type Value = [usize; 3];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object's `class` and `state`")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut parts: S) -> Result<[usize; 3], S::Error> {
        let class = self.text.len();
        parts.next_element_seed(self.append(Part::Name))?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let state = self.text.len();
        parts.next_element_seed(self.append(Part::State))?.ok_or_else(|| Error::invalid_length(1, &self))?;
        let fields = self.text.len();
        if self.has_fields() {
            parts.next_element_seed(self.append(Part::Fields))?;
        }
        Ok([class, state, fields])
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<[usize; 3], M::Error> {
        let start = self.text.len();
        let (mut class, mut state, mut fields) = (None, None, None);
        while let Some(key) = map.next_key()? {
            let (slot, name, part) = match key {
                ObjectKey::Class => (&mut class, "class", Part::Name),
                ObjectKey::State => (&mut state, "state", Part::State),
                ObjectKey::Fields => (&mut fields, "fields", Part::Fields),
            };
            let before = self.text.len();
            map.next_value_seed(self.append(part))?;
            once(slot, name, before..self.text.len())?;
        }
        let class = class.ok_or_else(|| Error::missing_field("class"))?;
        let state = state.ok_or_else(|| Error::missing_field("state"))?;
        let fields = fields.unwrap_or(self.text.len()..self.text.len());
        Ok(self.put_in_order(start, [class, state, fields]))
    }
}
