//! Loads the position of state code, and finds its place in a script that a patch may have changed.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::text::{Text, checked_time, field, once};
use crate::layout::Layout;
use crate::serial::FINISHED;
use crate::{State, Stateful};

type LabelNames = &'static [&'static str];

pub enum SavedCode {
    Fresh,
    Finished,
    At { label: u16, wait: u16, time: f32, waits: Option<u64> },
}

impl SavedCode {
    fn new(label: Option<u16>, wait: u16, time: f32, waits: Option<u64>) -> Self {
        label.map_or(Self::Fresh, |label| Self::At { label, wait, time, waits })
    }

    /// Moves the code of a state that was just made.
    pub fn apply<C: Stateful, E: Error>(self, mut state: State<C>) -> Result<State<C>, E> {
        match self {
            Self::Fresh => {}
            Self::Finished => state.finish_code(),
            Self::At { label, wait, time, waits } => {
                let (time, start) = (checked_time(time)?, C::__Layout::label_start(state.id(), label));
                if let Some(label) = C::__Layout::LABELS.iter().find(|label| label.start == start) {
                    let kind = usize::from(wait).checked_sub(1).and_then(|place| label.waits.as_bytes().get(place));
                    match kind.filter(|_| waits == Some(fingerprint(label.waits))) {
                        Some(b's') => state.move_code(start + wait, time),
                        Some(_) => state.move_code(start + wait, 0.0),
                        None => state.move_code(start, 0.0),
                    }
                }
            }
        }
        Ok(state)
    }
}

/// FNV-1a. It stands in for the saved list of waits, which has to outlive the read of a name that may come later.
fn fingerprint(waits: &str) -> u64 {
    waits.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn number(names: LabelNames, name: &str) -> Option<u16> {
    (0..).zip(names).find_map(|(number, known)| (*known == name).then_some(number))
}

pub struct TextCode(pub LabelNames);

impl<'de> DeserializeSeed<'de> for TextCode {
    type Value = SavedCode;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<SavedCode, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for TextCode {
    type Value = SavedCode;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{FINISHED}\", or a map with a `label`")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<SavedCode, E> {
        if text == FINISHED { Ok(SavedCode::Finished) } else { Err(E::invalid_value(Unexpected::Str(text), &self)) }
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<SavedCode, M::Error> {
        const FIELDS: &[&str] = &["label", "wait", "time", "waits"];
        let (mut label, mut wait, mut time, mut waits, mut seen) = (None, 0, 0.0, None, 0);
        while let Some(place) = field(&mut map, FIELDS)? {
            match once(&mut seen, FIELDS, place)? {
                "label" => label = Some(map.next_value_seed(Text("a label", |name: &str| number(self.0, name)))?),
                "wait" => wait = map.next_value()?,
                "time" => time = map.next_value()?,
                _ => waits = Some(map.next_value_seed(Text("a list of waits", fingerprint))?),
            }
        }
        Ok(SavedCode::new(label.ok_or_else(|| Error::missing_field("label"))?, wait, time, waits))
    }
}

pub struct BinaryCode(pub LabelNames);

impl<'de> DeserializeSeed<'de> for BinaryCode {
    type Value = SavedCode;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<SavedCode, D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for BinaryCode {
    type Value = SavedCode;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing, or a label, a wait, a time and a list of waits")
    }

    fn visit_none<E: Error>(self) -> Result<SavedCode, E> {
        Ok(SavedCode::Fresh)
    }

    fn visit_unit<E: Error>(self) -> Result<SavedCode, E> {
        self.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<SavedCode, D::Error> {
        deserializer.deserialize_tuple(4, self)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<SavedCode, S::Error> {
        let short = |found| Error::invalid_length(found, &self);
        let label = Text("a label", |name: &str| (name.is_empty(), number(self.0, name)));
        let (finished, label) = parts.next_element_seed(label)?.ok_or_else(|| short(0))?;
        let wait = parts.next_element()?.ok_or_else(|| short(1))?;
        let time = parts.next_element()?.ok_or_else(|| short(2))?;
        let waits = parts.next_element_seed(Text("a list of waits", fingerprint))?.ok_or_else(|| short(3))?;
        Ok(if finished { SavedCode::Finished } else { SavedCode::new(label, wait, time, Some(waits)) })
    }
}
