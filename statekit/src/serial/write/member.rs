//! Writes the parts of one current or paused state.

use serde::ser::{Serialize, Serializer};

use super::lists::{list, map};
use super::script::Steps;
use super::values::{Census, Values};
use crate::id::StateId;
use crate::serial::form::{OWN_NAME, Part};
use crate::serial::record::{Record, WriteFields, Writer};
use crate::serial::time::SavedTime;
use crate::state::class::{Flat, Id, Inbox, State, Stateful};
use crate::state::history::Memory;
use crate::storage::alarm::Mode;
use crate::storage::authored::Authored;
use crate::storage::layout::{Layout, Line, TimerLayout};
use crate::storage::many::Many;
use crate::storage::stored::{SaveData, Sink};

pub struct Member<'a, C: Stateful> {
    data: Data<'a, C>,
    census: Census,
    /// The family that the push over it has named, unless that is the next higher state itself.
    pushed: Option<u16>,
    /// For the main line's current state, which also has all that belongs to the whole object.
    whole: Option<&'a State<C>>,
}

struct Data<'a, C: Stateful> {
    id: Id<C>,
    line: &'a Line<Flat<C>>,
    /// That of a state on the stack.
    held: Option<&'a Inbox<C>>,
    is_text: bool,
}

impl<'a, C: Stateful<__Layout: SaveData>> Member<'a, C> {
    pub fn whole(state: &'a State<C>, is_text: bool) -> Self {
        Self { whole: Some(state), ..Self::new(Data { id: state.id(), line: &state.__main, held: None, is_text }) }
    }

    fn new(data: Data<'a, C>) -> Self {
        Self { census: Census::of(&&data, data.is_text), data, pushed: None, whole: None }
    }

    fn paused(&self) -> impl Iterator<Item = Nested<'a, C>> + Clone {
        let is_text = self.data.is_text;
        self.whole.into_iter().flat_map(move |state| {
            let above = state.paused().skip(1).chain([state.id()]);
            state.stack.all().iter().flatten().zip(above).map(move |(paused, above)| {
                let data = Data { id: paused.id, line: &paused.line, held: Some(&paused.data), is_text };
                Nested(data, Some(paused.pushed).filter(|&family| family != StateId::__key(above)))
            })
        })
    }

    fn regions(&self) -> impl Iterator<Item = (&'static str, Nested<'a, C>)> + Clone {
        let is_text = self.data.is_text;
        let lines = self.whole.into_iter().flat_map(|state| Flat::<C>::REGIONS.iter().zip(state.regions.all()));
        lines.filter_map(move |(region, line)| {
            let line = line.as_ref()?;
            Some((Id::<C>::__CATALOG.name(region.key), Nested(Data { id: line.id(), line, held: None, is_text }, None)))
        })
    }
}

impl<C: Stateful<__Layout: SaveData>> WriteFields for Member<'_, C> {
    fn write<W: Writer>(&self, writer: &mut W) -> Result<(), W::Error> {
        let Self { data, census, pushed, whole } = self;
        let Data { id, line, is_text, .. } = *data;
        let catalog = Id::<C>::__CATALOG;
        let afters = line.running_timers(id);
        let afters =
            afters.map(|(state, it)| (data.key(state), Record::new(SavedTime::new(it.elapsed, it.length.known()))));
        let alarms = whole.iter().flat_map(|state| state.running_alarms()).map(|(name, alarm)| {
            let time = SavedTime::new(alarm.elapsed.seconds(), alarm.length.known());
            (name, Record::new(SavedTime { repeats: alarm.mode == Mode::Repeating, ..time }))
        });
        let disabled = Flat::<C>::SWITCHABLE.iter().enumerate().filter(|&(switch, _)| line.is_off(switch));
        let histories = Flat::<C>::HISTORIES.iter().enumerate();
        let forgotten = histories.filter(|&(place, _)| whole.is_some_and(|it| it.memory(place) == Memory::Forgotten));

        writer.field(Part::Name, Some(id.name()))?;
        writer.field(Part::Data, census.has_others().then(|| census.others(data)))?;
        writer.field(Part::After, map(afters))?;
        writer.field(Part::Script, Steps::of(id, line, is_text))?;
        writer.field(Part::TimerFunctions, map(alarms))?;
        writer.field(Part::Paused, list(self.paused()))?;
        writer.field(Part::Regions, map(self.regions()))?;
        writer.field(Part::Disabled, list(disabled.map(|(_, name)| name)))?;
        writer.field(Part::History, map(whole.iter().flat_map(|state| state.remembered())))?;
        writer.field(Part::Forgotten, list(forgotten.map(|(_, history)| catalog.name(history.family))))?;
        writer.field(Part::Pushed, pushed.map(|family| catalog.name(family)))?;
        writer.field(Part::Authored, line.authored.get())?;
        writer.field(Part::None, census.nones(data))
    }
}

impl<C: Stateful> Data<'_, C> {
    fn key(&self, state: &'static str) -> &'static str {
        if !self.is_text && state == self.id.name() { OWN_NAME } else { state }
    }
}

impl<C: Stateful<__Layout: SaveData>> Values for &Data<'_, C> {
    fn show<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        match self.held {
            Some(held) => held.all().iter().flatten().try_for_each(|datum| Flat::<C>::save_datum(datum, sink)),
            None => SaveData::save_data(&self.line.flat, sink),
        }
    }

    fn name(&self, key: usize) -> impl Serialize {
        self.key(Id::<C>::__CATALOG.names[key])
    }
}

/// A paused state with its `pushed`, or the state of a region.
struct Nested<'a, C: Stateful>(Data<'a, C>, Option<u16>);

impl<C: Stateful<__Layout: SaveData>> Serialize for Nested<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = Record::new(Member { pushed: self.1, ..Member::<C>::new(Data { ..self.0 }) });
        if self.0.is_text && record.len() == 1 {
            serializer.serialize_str(self.0.id.name())
        } else {
            record.serialize(serializer)
        }
    }
}
