//! Writes a `State` as four parts. A paused state and a region's have the same form, inside its `data`.

use core::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, SerializeSeq, SerializeTuple, Serializer};

use super::keys::{self, ChainKey, split};
use crate::id::StateId;
use crate::state::abilities::DataIsSerialize;
use crate::state::class::{Flat, Id, Inbox, State, Stateful};
use crate::state::history::Memory;
use crate::storage::alarm::Mode;
use crate::storage::code::Code;
use crate::storage::frames::Frames as _;
use crate::storage::layout::{DataLayout, Layout, Line, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::Part;
use crate::storage::part::Row;
use crate::storage::stored::{SaveData, SaveFrames};
use crate::storage::tree::Tree;

impl<C: DataIsSerialize> Serialize for State<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Member { id: self.id(), line: &self.__main, held: None, pushed: None, whole: Some(self) }.serialize(serializer)
    }
}

/// A state that is current or paused.
struct Member<'a, C: Stateful> {
    id: Id<C>,
    line: &'a Line<Flat<C>>,
    /// The data of one that is on the stack.
    held: Option<&'a Inbox<C>>,
    /// The family that the push over it has named, unless that is the next higher state itself.
    pushed: Option<u16>,
    /// For the main line's current state, which also has all that belongs to the whole object.
    whole: Option<&'a State<C>>,
}

impl<C: Stateful<__Layout: SaveData>> Serialize for Member<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, data, timers, code) = (self.id.name(), Data(self), Timers(self), self.line.code(self.id));
        if !serializer.is_human_readable() {
            let mut parts = serializer.serialize_tuple(4)?;
            parts.serialize_element(name)?;
            parts.serialize_element(&data)?;
            parts.serialize_element(&timers)?;
            parts.serialize_element(&match code {
                Code::Fresh => None,
                Code::Finished => Some(("", 0, 0.0, "")),
                Code::At { label, wait, time, waits } => Some((label, wait, split(time).0, waits)),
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
fn frame_count<L: Layout>(line: &Line<L>) -> usize {
    if line.frames.count() > 0 && line.is_code_whole() { line.frames.count() } else { 0 }
}

struct Data<'a, C: Stateful>(&'a Member<'a, C>);

impl<C: Stateful> Data<'_, C> {
    fn count(&self) -> usize {
        let Member { id, line, held, whole, .. } = *self.0;
        let live = || (0..Inbox::<C>::LEN).filter_map(|slot| Flat::<C>::datum_at(id, slot)).count();
        let others = whole.map_or(0, |state| state.height(0) + state.regions.all().iter().flatten().count());
        held.map_or_else(live, |held| held.all().iter().flatten().count()) + usize::from(frame_count(line) > 0) + others
    }
}

impl<C: Stateful<__Layout: SaveData>> Serialize for Data<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Member { id, line, held, whole, .. }, mut map) = (self.0, serializer.serialize_map(Some(self.count()))?);
        match held {
            Some(held) => held.all().iter().flatten().try_for_each(|datum| Flat::<C>::save_datum(datum, &mut map))?,
            None => SaveData::entries(&line.flat, &mut map)?,
        }
        if frame_count(line) > 0 {
            map.serialize_entry(&format_args!("{}", ChainKey(*id, line)), &Frames(line))?;
        }
        if const { Flat::<C>::IS_CHART }
            && let Some(state) = whole
        {
            for (place, paused) in state.stack.all().iter().flatten().enumerate() {
                let above = state.paused().nth(place + 1).unwrap_or(state.id());
                let pushed = Some(paused.pushed).filter(|&family| family != StateId::__key(above));
                let member =
                    Member::<C> { id: paused.id, line: &paused.line, held: Some(&paused.data), pushed, whole: None };
                map.serialize_entry(&format_args!("{}{place}", keys::PAUSED), &member)?;
            }
            for (region, line) in
                Flat::<C>::REGIONS.iter().zip(state.regions.all()).filter_map(|(it, line)| Some((it, line.as_ref()?)))
            {
                let (name, member) = (
                    Id::<C>::__CATALOG.name(region.key),
                    Member::<C> { id: line.id(), line, held: None, pushed: None, whole: None },
                );
                map.serialize_entry(&format_args!("{}{name}", keys::REGION), &member)?;
            }
        }
        map.end()
    }
}

struct Frames<'a, L: Layout>(&'a Line<L>);

impl<L: SaveData> Serialize for Frames<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(frame_count(self.0)))?;
        self.0.frames.elements(&mut list)?;
        list.end()
    }
}

/// A name, what follows it, and the state that a history remembers.
struct Key(&'static str, &'static str, Option<&'static str>);

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, self.1)?;
        self.2.map_or(Ok(()), |state| write!(f, "{state})"))
    }
}

struct Timers<'a, C: Stateful>(&'a Member<'a, C>);

impl<C: Stateful> Timers<'_, C> {
    /// Calls that keep no locals stand here, where every format can drop them.
    fn has_chain(&self) -> bool {
        let line = self.0.line;
        line.chain().nth(1).is_some() && frame_count(line) == 0 && line.is_code_whole()
    }

    /// All but the chain.
    fn entries(&self) -> impl Iterator<Item = (Key, f32)> {
        let Member { id, line, whole, .. } = *self.0;
        let afters = line.running_timers(id).filter(|(_, timer)| timer.elapsed > 0.0);
        let afters = afters.map(|(state, timer)| (Key(state, "", None), split(timer.elapsed).0));
        let alarms = whole.into_iter().flat_map(State::running_alarms).flat_map(|(name, alarm)| {
            let mode = if alarm.mode == Mode::Repeating { keys::EVERY } else { keys::ONCE };
            let elapsed = split(alarm.elapsed.seconds()).0;
            [(Key(name, mode, None), alarm.length.seconds() as f32), (Key(name, keys::ELAPSED, None), elapsed)]
        });
        let histories = whole
            .into_iter()
            .flat_map(State::remembered)
            .map(|(family, state)| (Key(family, keys::HISTORY, Some(state)), 0.0));
        let called = line.awaited_event().filter(|event| line.has_heard(event.number));
        let called = called.map(|event| (Key(event.name, keys::CALLED, None), 0.0));
        let times = afters.chain(alarms).chain(self.switches()).chain(self.remainders()).chain(self.lengths());
        times.chain(histories).chain(self.marks()).chain(called)
    }

    /// Each part of the limit of each call, with the depth of its caller.
    fn limits(&self) -> impl Iterator<Item = (usize, &'static str, f32)> {
        self.0.line.limits.all().iter().enumerate().flat_map(|(depth, limit)| {
            let (elapsed, remainder) = split(limit.elapsed.seconds());
            let times = [(depth, keys::LIMIT, elapsed), (depth, keys::LIMIT_REMAINDER, remainder)];
            let length = limit.length.known().map(|length| (depth, keys::LIMIT_LENGTH, length));
            times.into_iter().filter(|&(_, _, time)| time != 0.0).chain(length)
        })
    }

    /// What is marked by an entry alone.
    fn marks(&self) -> impl Iterator<Item = (Key, f32)> {
        let Member { pushed, whole, .. } = *self.0;
        let histories = Flat::<C>::HISTORIES.iter().enumerate();
        let forgotten =
            histories.filter(move |&(place, _)| whole.is_some_and(|it| it.memory(place) == Memory::Forgotten));
        let marks =
            forgotten.map(|(_, history)| (history.family, keys::FORGOTTEN)).chain(pushed.zip(Some(keys::PUSHED)));
        marks.map(|(family, mark)| (Key(Id::<C>::__CATALOG.name(family), mark, None), 0.0))
    }

    fn switches(&self) -> impl Iterator<Item = (Key, f32)> {
        let Member { line, whole, .. } = *self.0;
        let off = Flat::<C>::SWITCHABLE.iter().enumerate().filter(|&(switch, _)| line.is_off(switch));
        off.map(move |(switch, name)| {
            let is_of_region = Flat::<C>::SWITCH_LINES.get(switch).is_some_and(|&line| line > 0);
            (Key(name, keys::OFF, None), if is_of_region && whole.is_some() { keys::OFF_IN_MAIN_LINE } else { 0.0 })
        })
    }

    fn remainders(&self) -> impl Iterator<Item = (Key, f32)> {
        let Member { id, line, whole, .. } = *self.0;
        let of_afters =
            line.running_timers(id).map(|(state, timer)| (Key(state, keys::REMAINDER, None), timer.elapsed));
        let alarms = whole.into_iter().flat_map(State::running_alarms);
        let of_alarms = alarms.map(|(name, alarm)| (Key(name, keys::ELAPSED_REMAINDER, None), alarm.elapsed.seconds()));
        let times = of_afters.chain(of_alarms).chain([(Key("", keys::CLOCK_REMAINDER, None), line.clock.get())]);
        times.map(|(key, time)| (key, split(time).1)).filter(|(_, remainder)| *remainder != 0.0)
    }

    /// Those that have been computed.
    fn lengths(&self) -> impl Iterator<Item = (Key, f32)> {
        let Member { id, line, .. } = *self.0;
        let of_afters = line.running_timers(id).map(|(state, timer)| (Key(state, keys::LENGTH, None), timer.length));
        let lengths = of_afters.chain([(Key("", keys::WAIT_LENGTH, None), line.wait_length.get())]);
        lengths.filter_map(|(key, length)| Some((key, length.known()?)))
    }

    fn count(&self) -> usize {
        self.entries().count() + self.limits().count() + usize::from(self.has_chain())
    }
}

impl<C: Stateful> Serialize for Timers<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Member { id, line, .. }, mut map) = (self.0, serializer.serialize_map(Some(self.count()))?);
        self.entries().try_for_each(|(key, value)| map.serialize_entry(&format_args!("{key}"), &value))?;
        self.limits().try_for_each(|(depth, key, time)| map.serialize_entry(&format_args!("{depth}{key}"), &time))?;
        if self.has_chain() {
            map.serialize_entry(&format_args!("{}", ChainKey(*id, line)), &0_f32)?;
        }
        map.end()
    }
}

struct TextCode(Code);

impl Serialize for TextCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Code::At { label, wait, time, waits } = self.0 else {
            return serializer.serialize_str(keys::FINISHED);
        };
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("label", label)?;
        map.serialize_entry("wait", &wait)?;
        map.serialize_entry("time", &split(time).0)?;
        map.serialize_entry("waits", waits)?;
        map.end()
    }
}
