//! Reads where a state's code stands, and finds each of its waits in scripts that a patch may have changed.

use core::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Unexpected, Visitor};

use super::loaded::{Loaded, SavedCode};
use super::locals::{Form, NoLocals, Reader};
use crate::meta::members::Script;
use crate::serial::clues::Clues;
use crate::serial::find::{self, Loss, Lost, Scripts};
use crate::serial::form::{BEGIN, FINISHED, PlaceField, TimerField};
use crate::serial::names::SavedId;
use crate::serial::record::{ReadFields, RecordSeed, element};
use crate::serial::text::{Name, Text};
use crate::serial::time::SavedTime;
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::layout::{DataLayout, Line};
use crate::storage::part::Cell;
use crate::storage::stored::{Filling, LoadData, LoadFrames, Source};

pub fn read<'de, C: Stateful<__Layout: LoadData<'de>>, D: Deserializer<'de>>(
    loaded: &mut Loaded<C>,
    deserializer: D,
) -> Result<(), D::Error> {
    let steps = Steps::<C> { id: loaded.id.filter(|_| !loaded.is_replacement), depth: 0, progress: Progress::Skipping };
    loaded.code = if deserializer.is_human_readable() {
        deserializer.deserialize_any(steps)
    } else {
        deserializer.deserialize_seq(steps)
    }?;
    Ok(())
}

/// What has come of the steps so far.
enum Progress<C: Stateful> {
    /// The state is retired or unknown.
    Skipping,
    /// With the saved name of the label.
    Found(Name, Line<Flat<C>>),
    Lost(Lost<Flat<C>, Name>),
}

struct Steps<C: Stateful> {
    id: Option<Id<C>>,
    depth: usize,
    progress: Progress<C>,
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for Steps<C> {
    type Value = SavedCode<C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{FINISHED}\", or a list with a step for each script")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<SavedCode<C>, E> {
        if text == FINISHED { Ok(SavedCode::Finished) } else { Err(E::invalid_value(Unexpected::Str(text), &self)) }
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut list: S) -> Result<SavedCode<C>, S::Error> {
        while list.next_element_seed(&mut self)?.is_some() {
            self.depth += 1;
        }
        Ok(match (self.progress, self.id) {
            _ if self.depth == 0 => SavedCode::Finished,
            (Progress::Found(_, line), Some(id)) if line.is_code_whole() => SavedCode::Found(id, line),
            (Progress::Found(..), _) => {
                return Err(Error::custom("the script lacks the step of the function that it calls"));
            }
            (Progress::Lost(lost), _) => SavedCode::Lost(lost),
            (Progress::Skipping, _) => SavedCode::Fresh,
        })
    }
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> DeserializeSeed<'de> for &mut Steps<C> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(Step(self))
    }
}

struct Step<'a, C: Stateful>(&'a mut Steps<C>);

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for Step<'_, C> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list with a script's place and its locals")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<(), S::Error> {
        let steps = self.0;
        let mut named = steps.id;
        let mut place = Place { label: None, clues: None, awaits: None, time: SavedTime::BLANK, is_called: false };
        let state = &mut |name: &str| named = SavedId::parse(name).ok().filter(|it| !it.is_replacement).map(|it| it.id);
        let form = Form::Present(element(&mut parts, RecordSeed(&mut PlaceReader(&mut place, state)))?);
        if steps.depth == 0 {
            steps.id = named;
        }
        let found = steps.go_to(&place).map_err(Error::custom)?;

        let (script, position) = found.unzip();
        let only_holds = found.is_some_and(|(script, position)| script.only_holds(position));
        let mut locals = Reader::new(&mut parts, form, script.map_or("", |script| script.name), only_holds);
        match (&mut steps.progress, position.filter(|&position| script.is_some_and(|it| it.keeps_locals(position)))) {
            (Progress::Found(_, line), Some(position)) => {
                line.frames.load(line.rooms().count() - 1, position, &mut locals)
            }
            _ => _ = locals.read(Filling::EMPTY, NoLocals),
        }
        locals.outcome?.into_iter().for_each(|loss| steps.lose(loss));
        Ok(())
    }
}

impl<C: Stateful> Steps<C> {
    /// Moves the code to the wait of the next step, and gives that.
    fn go_to(&mut self, place: &Place) -> Result<Option<(&'static Script, u16)>, &'static str> {
        let Some(id) = self.id else { return Ok(None) };
        if self.depth == 0 {
            let label = place.label.unwrap_or_else(|| Name::new(BEGIN));
            let labels = |place| find::label::<Flat<C>>(id, &label, place);
            let Some(first) = labels(0) else {
                self.progress = Progress::Lost(Lost { id, label, script: None, loss: Loss::Label });
                return Ok(None);
            };
            let mut line = Line::with(DataLayout::placeholder(id), id);
            line.reset_code(first.start);
            self.progress = Progress::Found(label, line);
            return Ok(place.clues.and_then(|clues| self.wait_in(id, &labels, clues, place)));
        }
        let Progress::Found(_, line) = &self.progress else { return Ok(None) };
        let callee = line.chain().last().and_then(|(_, position)| find::callee::<Flat<C>>(id, position));
        let (callee, clues) = callee.zip(place.clues).ok_or("the script has a step that nothing calls")?;
        Ok(self.wait_in(id, &|place| (place == 0).then_some(callee), clues, place))
    }

    fn wait_in(
        &mut self,
        id: Id<C>,
        scripts: Scripts<'_>,
        clues: Clues,
        place: &Place,
    ) -> Option<(&'static Script, u16)> {
        let Some((script, position)) = find::wait::<Flat<C>>(id, scripts, clues, place.awaits) else {
            self.lose(Loss::Wait(scripts(0)?.name, place.awaits.filter(|name| !find::is_awaitable::<Flat<C>>(name))));
            return None;
        };
        let Progress::Found(_, line) = &mut self.progress else { return None };
        line.load_wait(self.depth, script, position, place.time, place.is_called);
        if place.time.length.is_none() && script.needing_length.contains(&position) {
            self.lose(Loss::Length(script.name));
            return None;
        }
        Some((script, position))
    }

    fn lose(&mut self, loss: Loss<Name>) {
        if let (Progress::Found(label, line), Some(id)) = (&self.progress, self.id) {
            let script = line.chain().next().map(|(script, _)| script);
            self.progress = Progress::Lost(Lost { id, label: *label, script, loss });
        }
    }
}

/// Where one script stood.
struct Place {
    label: Option<Name>,
    /// `None` at the start of a label.
    clues: Option<Clues>,
    awaits: Option<Name>,
    time: SavedTime,
    is_called: bool,
}

/// The function is given the name of the state.
struct PlaceReader<'a>(&'a mut Place, &'a mut dyn FnMut(&str));

impl<'de> ReadFields<'de> for PlaceReader<'_> {
    type Field = PlaceField;

    fn read<D: Deserializer<'de>>(&mut self, field: PlaceField, deserializer: D) -> Result<(), D::Error> {
        let Self(place, state) = self;
        match field {
            PlaceField::State => Text("the name of a state", state).deserialize(deserializer)?,
            PlaceField::Label => place.label = Some(Name::read(deserializer)?),
            PlaceField::Wait => place.clues = Some(Clues::deserialize(deserializer)?),
            PlaceField::For => place.awaits = Some(Name::read(deserializer)?),
            PlaceField::Elapsed => place.time.read(TimerField::Elapsed, deserializer)?,
            PlaceField::Remainder => place.time.read(TimerField::Remainder, deserializer)?,
            PlaceField::Length => place.time.read(TimerField::Length, deserializer)?,
            PlaceField::Called => place.is_called = bool::deserialize(deserializer)?,
        }
        Ok(())
    }

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map with a script's `wait`")
    }
}
