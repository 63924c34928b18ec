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
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::authored::Authored;
use crate::storage::clock::Countdown;
use crate::storage::layout::{CodeLayout, Layout, Line, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::stored::{SaveData, Sink};
use crate::storage::tree::Tree;

pub struct Member<'a, C: Stateful> {
    data: Data<'a, C>,
    census: Census,
    /// The family that the push over it has named, unless that is the next higher state itself.
    pushed: Option<u16>,
    /// For the main line's current state, which also has all that belongs to the whole object.
    whole: Option<&'a State<C>>,
    has_started: bool,
}

struct Data<'a, C: Stateful> {
    id: Id<C>,
    line: &'a Line<Flat<C>>,
    /// That of a state on the stack.
    held: Option<&'a Inbox<C>>,
    is_text: bool,
}

impl<'a, C: Stateful<__Layout: SaveData>> Member<'a, C> {
    pub fn whole(state: &'a State<C>, has_started: bool, is_text: bool) -> Self {
        Self {
            whole: Some(state),
            has_started,
            ..Self::new(Data { id: state.id(), line: &state.__main, held: None, is_text })
        }
    }

    fn new(data: Data<'a, C>) -> Self {
        Self { census: Census::of(&&data, data.is_text), data, pushed: None, whole: None, has_started: true }
    }

    fn paused(state: &'a State<C>, is_text: bool, add: &mut dyn FnMut(Nested<'a, C>)) {
        let above = state.paused().skip(1).chain([state.id()]);
        for (paused, above) in state.stack.all().iter().flatten().zip(above) {
            let data = Data { id: paused.id, line: &paused.line, held: Some(&paused.data), is_text };
            add(Nested(data, Some(paused.pushed).filter(|&family| family != StateId::__key(above))));
        }
    }

    fn regions(state: &'a State<C>, is_text: bool, add: &mut dyn FnMut(&'static str, Nested<'a, C>)) {
        for (region, line) in Flat::<C>::REGIONS.iter().zip(state.regions.all()) {
            let Some(line) = line else { continue };
            add(Id::<C>::__CATALOG.name(region.key), Nested(Data { id: line.id(), line, held: None, is_text }, None));
        }
    }
}

fn alarm(alarm: &Alarm) -> Record<SavedTime> {
    let time = SavedTime::new(alarm.elapsed.seconds(), alarm.length.known());
    Record::new(SavedTime { repeats: alarm.mode == Mode::Repeating, ..time })
}

impl<C: Stateful<__Layout: SaveData>> WriteFields for Member<'_, C> {
    fn write<W: Writer>(&self, writer: &mut W) -> Result<(), W::Error> {
        let Self { data, census, pushed, whole, has_started } = self;
        let Data { id, line, is_text, .. } = *data;
        let catalog = Id::<C>::__CATALOG;
        writer.field(Part::Name, Some(id.name()))?;
        if const { Inbox::<C>::LEN > 0 } {
            writer.field(Part::Data, census.has_others().then(|| census.others(data)))?;
        }
        if const { <Flat<C> as TimerLayout>::Timers::LEN > 0 } {
            let time = |it: Countdown| Record::new(SavedTime::new(it.elapsed, it.length.known()));
            writer.field(
                Part::After,
                map(&|add| line.running_timers(id).for_each(|(state, it)| add(data.key(state), time(it)))),
            )?;
        }
        if const { !Flat::<C>::SCRIPTS.is_empty() } {
            writer.field(Part::Script, Steps::of(id, line, is_text))?;
        }
        if const { !Flat::<C>::TIMER_FUNCTIONS.is_empty() }
            && let Some(state) = whole
        {
            writer.field(
                Part::TimerFunctions,
                map(&|add| state.running_alarms().for_each(|(name, it)| add(name, alarm(it)))),
            )?;
        }
        if const { Flat::<C>::HAS_STACK }
            && let Some(state) = whole
        {
            writer.field(Part::Paused, list(&|add| Self::paused(state, is_text, add)))?;
        }
        if const { Flat::<C>::HAS_REGIONS }
            && let Some(state) = whole
        {
            writer.field(Part::Regions, map(&|add| Self::regions(state, is_text, add)))?;
        }
        if const { !Flat::<C>::SWITCHABLE.is_empty() } {
            let disabled = Flat::<C>::SWITCHABLE.iter().enumerate().filter(|&(switch, _)| line.is_off(switch));
            writer.field(Part::Disabled, list(&|add| disabled.clone().for_each(|(_, name)| add(name))))?;
        }
        if const { !Flat::<C>::HISTORIES.is_empty() }
            && let Some(state) = whole
        {
            writer.field(Part::History, map(&|add| state.remembered().for_each(|(family, name)| add(family, name))))?;
            let histories = Flat::<C>::HISTORIES.iter().enumerate();
            let forgotten = histories.filter(|&(place, _)| state.memory(place) == Memory::Forgotten);
            writer.field(
                Part::Forgotten,
                list(&|add| forgotten.clone().for_each(|(_, it)| add(catalog.name(it.family)))),
            )?;
        }
        writer.field(Part::Pushed, pushed.map(|family| catalog.name(family)))?;
        writer.field(Part::Authored, line.authored.get())?;
        if const { Inbox::<C>::LEN > 0 } {
            writer.field(Part::None, census.nones(data))?;
        }
        writer.field(Part::Unstarted, (!has_started).then_some(true))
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
            Some(held) if const { Flat::<C>::HAS_STACK } => {
                held.all().iter().flatten().try_for_each(|datum| Flat::<C>::save_datum(datum, sink))
            }
            _ => SaveData::save_data(&self.line.flat, sink),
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
