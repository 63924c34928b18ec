//! Writes where a state's code stands: a *step* for the label, and one for each latent function that it is waiting for.

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::values::{Census, Values};
use crate::id::StateId;
use crate::meta::members::Script;
use crate::serial::clues::Clues;
use crate::serial::find;
use crate::serial::form::{BEGIN, FINISHED, PlaceField};
use crate::serial::record::{Record, WriteFields, Writer};
use crate::serial::time::SavedTime;
use crate::storage::code::Code;
use crate::storage::frames::Frames;
use crate::storage::layout::{Layout, Line};
use crate::storage::part::{Cell, Part, Row};
use crate::storage::stored::{Filling, Fillings, SaveData, SaveFrames, Sink};
use crate::time::Length;

pub struct Steps<'a, L: Layout> {
    id: L::Id,
    line: &'a Line<L>,
    is_text: bool,
}

impl<'a, L: Layout> Steps<'a, L> {
    /// `None` for code that is as in a state just entered.
    pub fn of(id: L::Id, line: &'a Line<L>, is_text: bool) -> Option<Self> {
        (!matches!(line.code(id), Code::Fresh)).then_some(Self { id, line, is_text })
    }
}

impl<L: SaveData> Serialize for Steps<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = self.line.chain().count();
        if count == 0 && self.is_text {
            return serializer.serialize_str(FINISHED);
        }
        let mut list = serializer.serialize_seq(Some(count))?;
        for (depth, (script, position)) in self.line.chain().enumerate() {
            list.serialize_element(&Step { code: self, depth, script, position })?;
        }
        list.end()
    }
}

struct Step<'a, L: Layout> {
    code: &'a Steps<'a, L>,
    depth: usize,
    script: &'static Script,
    position: u16,
}

impl<L: Layout> Step<'_, L> {
    fn time(&self) -> SavedTime {
        let Self { code: &Steps { line, .. }, depth, script, position } = *self;
        let constant = L::constant_wait(position).filter(|_| script.always_saves_length(position));
        let time = |elapsed, length| SavedTime::new(elapsed, constant.map_or(length, Length::new).known());
        if script.has_limit(position) {
            time(line.limits.all()[depth].elapsed.seconds(), line.limits.all()[depth].length)
        } else if script.counts_time(position) {
            time(line.clock.get(), line.wait_length.get())
        } else {
            SavedTime::BLANK
        }
    }

    fn place(&self) -> Place {
        let Self { code: &Steps { id, line, is_text }, depth, script, position } = *self;
        Place {
            label: (depth == 0 && (is_text || script.name != BEGIN)).then_some(script.name),
            clues: (position > script.start).then(|| Clues::of(script, position)),
            awaits: find::awaited::<L>(id, script, position),
            time: self.time(),
            is_called: script.event_at(position).is_some_and(|event| line.has_heard(event.number)),
            // A format that sorts its keys may put the script before the name, and locals cannot be read without that.
            state: (depth == 0 && is_text).then(|| id.name()),
        }
    }
}

struct Place {
    label: Option<&'static str>,
    clues: Option<Clues>,
    awaits: Option<&'static str>,
    time: SavedTime,
    is_called: bool,
    state: Option<&'static str>,
}

impl WriteFields for Place {
    fn write<W: Writer>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.field(PlaceField::Label, self.label)?;
        writer.field(PlaceField::Wait, self.clues)?;
        writer.field(PlaceField::For, self.awaits)?;
        writer.field(PlaceField::Elapsed, self.time.elapsed)?;
        writer.field(PlaceField::Remainder, self.time.remainder)?;
        writer.field(PlaceField::Length, self.time.length)?;
        writer.field(PlaceField::Called, self.is_called.then_some(true))?;
        writer.field(PlaceField::State, self.state)
    }
}

/// A list, since no format changes the order of that: the place, any locals, and those of them that are `None`.
impl<L: SaveData> Serialize for Step<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = Record::new(self.place());
        if const { !L::Frames::USED } {
            return serializer.collect_seq([place]);
        }
        let Steps { line, is_text, .. } = *self.code;
        let room = line.rooms().find(|&(room, _, position)| position == self.position && line.frames.is_filled(room));
        let frame = room.and_then(|(room, ..)| Some(Frame { line, room, filling: L::Frames::filling(self.position)? }));
        let locals = frame.as_ref().map(|frame| (frame, Census::of(&frame, is_text)));
        let others = locals.map(|(frame, census)| census.others(frame));
        let nones = locals.and_then(|(frame, census)| census.nones(frame));

        let mut list = serializer.serialize_seq(Some(1 + others.iter().len() + nones.iter().len()))?;
        list.serialize_element(&place)?;
        if let Some(others) = others {
            list.serialize_element(&others)?;
        }
        if let Some(nones) = nones {
            list.serialize_element(&nones)?;
        }
        list.end()
    }
}

struct Frame<'a, L: Layout> {
    line: &'a Line<L>,
    room: usize,
    filling: Filling,
}

impl<L: SaveData> Values for &Frame<'_, L> {
    fn show<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.line.frames.save(self.room, sink)
    }

    fn name(&self, place: usize) -> impl Serialize {
        self.filling.name(place)
    }

    fn type_digest(&self, place: usize) -> Option<u8> {
        (!self.filling.is_loop(place)).then_some(self.filling.locals[place].type_digest)
    }
}
