//! Loads the position of state code, and finds its place in a script that a patch may have changed.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::time::SavedTime;
use crate::meta::members::Script;
use crate::serial::keys::{Chain, FINISHED, fingerprint};
use crate::serial::text::{LongText, Text, checked_time, field, once};
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::clock::{Clock, Limit};
use crate::storage::layout::{CodeLayout, Line};
use crate::storage::part::Row;
use crate::time::Length;

type LabelNames = &'static [&'static str];

pub type InnerCode<C> = (Chain<C>, <Flat<C> as CodeLayout>::Frames);

/// What `timers` says of the code.
pub struct SavedWait<C: Stateful> {
    /// The innermost wait's remainder and length.
    pub time: SavedTime,
    pub limits: <<Flat<C> as CodeLayout>::Limits as Row<Limit>>::Of<SavedTime>,
    /// The event that has come.
    pub called: Option<u16>,
}

pub enum SavedCode {
    Fresh,
    Finished,
    At { label: u16, wait: u16, time: f32, waits: Option<u64> },
}

impl SavedCode {
    fn new(label: Option<u16>, wait: u16, time: f32, waits: Option<u64>) -> Self {
        label.map_or(Self::Fresh, |label| Self::At { label, wait, time, waits })
    }

    /// Moves the code of a line that was just made. `inner` has the calls and the locals, if they still fit.
    pub fn apply<C: Stateful, E: Error>(
        self,
        id: Id<C>,
        line: &mut Line<Flat<C>>,
        inner: Option<InnerCode<C>>,
        saved: &SavedWait<C>,
    ) -> Result<(), E> {
        let Self::At { label, wait, time, waits } = self else {
            if matches!(self, Self::Finished) {
                line.finish_code(id);
            }
            return Ok(());
        };
        let mut clock = saved.time;
        clock.elapsed = Some(checked_time(time)?);
        let start = Flat::<C>::label_start(id, label);
        let Some(label) = Script::at(Flat::<C>::SCRIPTS, start) else { return Ok(()) };
        let position = label.position(wait).filter(|_| waits == Some(fingerprint(label.waits))).unwrap_or(start);
        if let Some((chain, frames)) = inner.filter(|(it, _)| it.id == id && it.position == position) {
            (line.calls, line.frames) = (chain.calls, frames);
        }
        line.move_code(position, 0.0, Length::UNKNOWN);
        if !line.is_code_whole() {
            line.reset_code(start);
            return Ok(());
        }
        let length =
            |position, time: SavedTime| Flat::<C>::constant_wait(position).map_or(time.length(), |_| Length::UNKNOWN);
        if let Some((_, innermost)) = line.chain().last().filter(|(script, at)| script.counts_time(*at)) {
            line.move_code(position, clock.elapsed(), length(innermost, clock));
        }
        let mut limits = line.limits;
        for ((limit, &time), (script, at)) in limits.all_mut().iter_mut().zip(saved.limits.all()).zip(line.chain()) {
            if script.has_limit(at) {
                *limit = Limit { elapsed: Clock::at(time.elapsed()), length: length(at, time) };
            }
        }
        line.limits = limits;
        line.listen(line.awaited_event().map(|event| event.number));
        saved.called.into_iter().for_each(|event| line.hear(event));
        Ok(())
    }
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
        let waits = parts.next_element_seed(LongText(Text("a list of waits", fingerprint)))?.ok_or_else(|| short(3))?;
        Ok(if finished { SavedCode::Finished } else { SavedCode::new(label, wait, time, Some(waits)) })
    }
}
