use serde::ser::{Serialize, SerializeMap, SerializeSeq, SerializeTuple, Serializer};

use super::keys::{
    CLOCK_REMAINDER, ChainKey, ELAPSED, ELAPSED_REMAINDER, EVERY, FINISHED, HISTORY, OFF, ONCE, REMAINDER,
};
use crate::id::StateId;
use crate::state::abilities::DataIsSerialize;
use crate::state::class::{Id, Inbox, State, Stateful};
use crate::state::code::Code;
use crate::storage::alarm::Mode;
use crate::storage::layout::Layout;
use crate::storage::part::Row;
use crate::storage::slots::Slots;
use crate::storage::stored::{SaveData, SaveFrames};

impl<C: DataIsSerialize> Serialize for State<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, data, timers, code) = (self.id().name(), Data(self), Timers(self), self.code());
        if !serializer.is_human_readable() {
            let mut parts = serializer.serialize_tuple(4)?;
            parts.serialize_element(name)?;
            parts.serialize_element(&data)?;
            parts.serialize_element(&timers)?;
            parts.serialize_element(&match code {
                Code::Fresh => None,
                Code::Finished => Some(("", 0, 0.0, "")),
                Code::At { label, wait, time, waits } => Some((label, wait, time, waits)),
            })?;
            return parts.end();
        }

        let present @ [has_data, has_timers, has_code] =
            [data.count() > 0, timers.count() > 0, !matches!(code, Code::Fresh)];
        let extra_parts = present.into_iter().filter(|&present| present).count();
        if extra_parts == 0 {
            return serializer.serialize_str(name);
        }
        let mut parts = serializer.serialize_map(Some(1 + extra_parts))?;
        parts.serialize_entry("name", name)?;
        if has_data {
            parts.serialize_entry("data", &data)?;
        }
        if has_timers {
            parts.serialize_entry("timers", &timers)?;
        }
        if has_code {
            parts.serialize_entry("code", &TextCode(code))?;
        }
        parts.end()
    }
}

/// The frames that are saved: none, if the label will start again.
fn frame_count<C: Stateful>(state: &State<C>) -> usize {
    let count = state.chain().filter(|(script, position)| script.keeps_locals(*position)).count();
    if count > 0 && state.is_code_whole() { count } else { 0 }
}

struct Data<'a, C: Stateful>(&'a State<C>);

impl<C: Stateful> Data<'_, C> {
    fn count(&self) -> usize {
        let data = (0..Inbox::<C>::LEN).filter_map(|slot| C::__Layout::datum_at(self.0.id(), slot));
        data.count() + usize::from(frame_count(self.0) > 0)
    }
}

impl<C: Stateful<__Layout: SaveData>> Serialize for Data<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.count()))?;
        SaveData::entries(&self.0.__flat, &mut map)?;
        if frame_count(self.0) > 0 {
            map.serialize_entry(&format_args!("{}", ChainKey(self.0)), &Frames(self.0))?;
        }
        map.end()
    }
}

struct Frames<'a, C: Stateful>(&'a State<C>);

impl<C: Stateful<__Layout: SaveData>> Serialize for Frames<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(frame_count(self.0)))?;
        self.0.frames.elements(&mut list)?;
        list.end()
    }
}

struct Timers<'a, C: Stateful>(&'a State<C>);

impl<C: Stateful> Timers<'_, C> {
    /// Calls that keep no locals stand here, where every format can drop them.
    fn has_chain(&self) -> bool {
        self.0.chain().nth(1).is_some() && frame_count(self.0) == 0 && self.0.is_code_whole()
    }

    /// Each with the two parts of its key.
    fn remainders(&self) -> impl Iterator<Item = (&'static str, &'static str, f32)> {
        let (state, afters) = (self.0, <C::__Layout as Layout>::Timers::LEN);
        let key = move |place: usize| match place.checked_sub(afters).map(|it| C::__Layout::TIMER_FUNCTIONS.get(it)) {
            None => Some((Id::<C>::__CATALOG.name(C::__Layout::timer_at(state.id(), place)?), REMAINDER)),
            Some(Some(function)) => Some((function.name, ELAPSED_REMAINDER)),
            Some(None) => Some(("", CLOCK_REMAINDER)),
        };
        let remainders = state.remainders.all().iter().enumerate().filter(|(_, remainder)| **remainder != 0.0);
        remainders.filter_map(move |(place, &remainder)| key(place).map(|(name, suffix)| (name, suffix, remainder)))
    }

    fn count(&self) -> usize {
        let others = self.remainders().count() + self.0.remembered().count();
        let functions = 2 * self.0.running_alarms().count() + self.0.disabled().count();
        self.0.running_timers().count() + functions + others + usize::from(self.has_chain())
    }
}

impl<C: Stateful> Serialize for Timers<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.count()))?;
        self.0.running_timers().try_for_each(|(state, time)| map.serialize_entry(state, &time))?;
        for (name, alarm) in self.0.running_alarms() {
            let mode = if alarm.mode == Mode::Repeating { EVERY } else { ONCE };
            map.serialize_entry(&format_args!("{name}{mode}"), &alarm.length)?;
            map.serialize_entry(&format_args!("{name}{ELAPSED}"), &alarm.elapsed.min(f32::MAX))?;
        }
        self.0.disabled().try_for_each(|name| map.serialize_entry(&format_args!("{name}{OFF}"), &0_f32))?;
        for (name, suffix, remainder) in self.remainders() {
            map.serialize_entry(&format_args!("{name}{suffix}"), &remainder)?;
        }
        for (family, state) in self.0.remembered() {
            map.serialize_entry(&format_args!("{family}{HISTORY}{state})"), &0_f32)?;
        }
        if self.has_chain() {
            map.serialize_entry(&format_args!("{}", ChainKey(self.0)), &0_f32)?;
        }
        map.end()
    }
}

struct TextCode(Code);

impl Serialize for TextCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Code::At { label, wait, time, waits } = self.0 else {
            return serializer.serialize_str(FINISHED);
        };
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("label", label)?;
        map.serialize_entry("wait", &wait)?;
        map.serialize_entry("time", &time)?;
        map.serialize_entry("waits", waits)?;
        map.end()
    }
}
