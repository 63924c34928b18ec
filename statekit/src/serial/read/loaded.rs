//! The parts of one current or paused state that have been read so far, in either form.

use core::fmt::{self, Display};
use core::mem;

use serde::de::Error;

use super::promoted;
use super::released_parts::ReleasedParts;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::serial::find::{self, Lost};
use crate::serial::form::OWN_NAME;
use crate::serial::names::SavedId;
use crate::serial::notes::{adjusted, may_restart_any_label};
use crate::serial::text::Name;
use crate::serial::time::SavedTime;
use crate::state::class::{Flat, Id, Inbox, Stateful};
use crate::state::history::Memory;
use crate::storage::alarm::Alarm;
use crate::storage::authored::Authored;
use crate::storage::bits::set_bit;
use crate::storage::clock::{Clock, Countdown};
use crate::storage::layout::{CandidateLayout, DataLayout, Layout, Line, Paused, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::{Cell, Part, Row};
use crate::storage::tree::Tree;
use crate::time::Length;

/// How many entries of each kind can come before the name, as they do in a format that sorts its keys. Until the
/// name is known, no entry has a slot.
const EARLY: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The main line's current state.
    Whole,
    Nested,
    /// The state of a region that the class has renamed or lost, and so may have lost too.
    Orphan,
}

pub enum SavedCode<C: Stateful> {
    Fresh,
    Finished,
    /// A line with nothing but its code, and the state that it was found in.
    Found(Id<C>, Line<Flat<C>>),
    Lost(Lost<Flat<C>, Name>),
}

/// A state with all that is its own.
pub struct Member<C: Stateful> {
    pub paused: Paused<Flat<C>>,
    pub is_replacement: bool,
    /// A name in its data that the class does not know.
    pub stray: Option<Name>,
}

type Timers<C> = <Flat<C> as TimerLayout>::Timers;
type Datum<C> = <Flat<C> as DataLayout>::Datum;
pub type Stack<C> = <<Flat<C> as Layout>::Stack as Many<Paused<Flat<C>>>>::Of<Member<C>>;
/// By line. Each is marked if the save names its region.
pub type Regions<C> = <<Flat<C> as Layout>::Regions as Many<Line<Flat<C>>>>::Of<(Member<C>, bool)>;

pub struct Loaded<C: Stateful> {
    pub role: Role,
    pub is_unstarted: bool,
    pub id: Option<Id<C>>,
    pub is_replacement: bool,
    /// As it was saved.
    name: Name,
    authored: <Flat<C> as Layout>::Authored,
    pub pushed: Option<u16>,
    pub stray: Option<Name>,
    data: Inbox<C>,
    early_data: [Option<(u16, Datum<C>)>; EARLY],
    /// By slot.
    afters: <Timers<C> as Row<Clock>>::Of<SavedTime>,
    early_afters: [Option<(u16, SavedTime)>; EARLY],
    pub code: SavedCode<C>,
    switches: <Flat<C> as TimerLayout>::Switches,
    /// Those that have a length are running.
    pub alarms: <<Flat<C> as TimerLayout>::Alarms as Row<Alarm>>::Of<SavedTime>,
    pub stack: Stack<C>,
    pub regions: Regions<C>,
    pub memories: <Flat<C> as Layout>::Memories,
    pub released: ReleasedParts<C>,
}

impl<C: Stateful> Loaded<C> {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            is_unstarted: false,
            id: None,
            is_replacement: false,
            name: Name::new(""),
            authored: Authored::NONE,
            pushed: None,
            stray: None,
            data: Many::EMPTY,
            early_data: [const { None }; EARLY],
            afters: Row::BLANK,
            early_afters: [None; EARLY],
            code: SavedCode::Fresh,
            switches: Row::BLANK,
            alarms: Row::BLANK,
            stack: Many::EMPTY,
            regions: Many::EMPTY,
            memories: Row::BLANK,
            released: ReleasedParts::new(),
        }
    }

    pub fn name<E: Error>(&mut self, name: &str) -> Result<(), E> {
        let SavedId { id, is_replacement } = match SavedId::parse(name) {
            Err(_) if self.role == Role::Orphan => return Ok(()),
            saved => saved.map_err(E::custom)?,
        };
        (self.id, self.is_replacement, self.name) = (Some(id), is_replacement, Name::new(name));
        for place in 0..EARLY {
            let Some((key, datum)) = self.early_data[place].take() else { break };
            self.put_datum(key, datum)?;
        }
        for place in 0..EARLY {
            let Some((key, time)) = self.early_afters[place].take() else { break };
            match self.after(Some(key)).map_err(E::custom)? {
                Some(place) => *place = time,
                None => Self::note_dropped_after(Id::<C>::__CATALOG.name(key)),
            }
        }
        Ok(())
    }

    /// A name in `data` or `after`, and the key of the state that has it today.
    pub fn family(&self, name: &str) -> (Name, Option<u16>) {
        match name {
            OWN_NAME => (self.name, self.id.filter(|_| !self.is_replacement).map(StateId::__key)),
            _ => (Name::new(name), Id::<C>::__CATALOG.find(name)),
        }
    }

    pub fn data_slot(id: Id<C>, key: u16) -> Option<usize> {
        (0..Inbox::<C>::LEN).find(|&slot| Flat::<C>::datum_at(id, slot) == Some(key))
    }

    pub fn put_datum<E: Error>(&mut self, key: u16, datum: Datum<C>) -> Result<(), E> {
        let name = Id::<C>::__CATALOG.name(key);
        let is_repeated = match self.id.map(|id| Self::data_slot(id, key)) {
            Some(Some(slot)) => self.data.slot(slot).replace(datum).is_some(),
            Some(None) => {
                Self::note_dropped_data(name);
                false
            }
            None => early(&mut self.early_data, key).map_err(E::custom)?.replace((key, datum)).is_some(),
        };
        if is_repeated { Err(twice(name)) } else { Ok(()) }
    }

    /// The place for the time of this family's `after`, unless the state has none such.
    pub fn after(&mut self, family: Option<u16>) -> Result<Option<&mut SavedTime>, Refusal> {
        let Some(key) = family else { return Ok(None) };
        let Some(id) = self.id else {
            return Ok(Some(&mut early(&mut self.early_afters, key)?.get_or_insert((key, SavedTime::BLANK)).1));
        };
        let slot = (0..Timers::<C>::LEN).find(|&slot| Flat::<C>::timer_at(id, slot) == Some(key));
        Ok(slot.map(|slot| &mut self.afters.all_mut()[slot]))
    }

    pub fn note_dropped_data(family: impl Display) {
        adjusted(format_args!("the data of `{family}` is dropped"));
    }

    pub fn note_dropped_after(family: impl Display) {
        adjusted(format_args!("the running `after` of `{family}` is dropped"));
    }

    /// The number of a timer function that was running.
    pub fn running_timer_function(name: &str) -> Option<usize> {
        let timer = find::timer_function::<Flat<C>>(name);
        if timer.is_none() {
            adjusted(format_args!("the running timer `{name}` is dropped"));
        }
        timer
    }

    /// Gives the number of the switch.
    pub fn disable(&mut self, name: &str) -> Option<usize> {
        let switch = find::switch::<Flat<C>>(name);
        match switch {
            Some(switch) => set_bit(self.switches.all_mut(), switch, true),
            None => adjusted(format_args!("the switch `{name}`, which was off, is dropped")),
        }
        switch
    }

    pub fn author(&mut self, name: &str) {
        self.authored = Authored::named(name);
        if self.authored.get().is_none() {
            adjusted(format_args!("the authored state `{name}` is dropped, since the class has none"));
        }
    }

    /// `place` is that of the family's history.
    pub fn remember(&mut self, family: impl Display, place: Option<usize>, state: &str) {
        match place.and_then(|place| Some((place, find::remembered::<Flat<C>>(place, state)?))) {
            Some((place, key)) => self.memories.all_mut()[place] = Part::new(Memory::LeftIn(key).number()),
            None => adjusted(format_args!("the history of `{family}`, which was left in `{state}`, is dropped")),
        }
    }

    pub fn forget(&mut self, family: &str) {
        if let Some(place) = find::history::<Flat<C>>(family) {
            self.memories.all_mut()[place] = Part::new(Memory::Forgotten.number());
        }
    }

    pub fn put_paused<E: Error>(&mut self, place: usize, member: Member<C>) -> Result<(), E> {
        is_on_line::<C, E>(member.paused.id, 0)?;
        let (class, room) = (Id::<C>::__CATALOG.class, Stack::<C>::LEN);
        let too_many =
            || E::custom(format_args!("more states are paused than `{class}` has room for, with `stack = {room}`"));
        let old = self.stack.all_mut().get_mut(place).ok_or_else(too_many)?.replace(member);
        old.map_or(Ok(()), |old| Err(twice(old.paused.id.name())))
    }

    /// `line` is that of the region with this name. Without one, the state goes to the region that it is in today.
    pub fn put_region<E: Error>(
        &mut self,
        name: Name,
        line: Option<usize>,
        member: Option<Member<C>>,
    ) -> Result<(), E> {
        let own_line = |member: &Member<C>| Flat::<C>::line_of(StateId::__key(member.paused.id));
        let Some(member) = member.filter(|member| line.is_some() || own_line(member) > 0) else {
            adjusted(format_args!("the state of the region `{name}` is dropped"));
            return Ok(());
        };
        line.map_or(Ok(()), |line| is_on_line::<C, E>(member.paused.id, line))?;
        let place = self.regions.slot(own_line(&member) - 1);
        let dropped = match place {
            Some((old, true)) if line.is_some() => return Err(twice(old.paused.id.name())),
            Some(_) if line.is_none() => Some(member),
            _ => place.replace((member, line.is_some())).map(|(old, _)| old),
        };
        dropped
            .iter()
            .for_each(|it| adjusted(format_args!("`{}`, the state of a lost region, is dropped", it.paused.id)));
        Ok(())
    }

    /// Takes out what belongs to the one state that has been named.
    pub fn member<E: Error>(&mut self) -> Result<Member<C>, E> {
        let id = self.id.ok_or_else(|| E::missing_field("name"))?;
        let mut line = Line::with(DataLayout::placeholder(id), id);
        if self.is_replacement {
            adjusted(format_args!("`{id}` takes the place of `{}`, and its code and switches start afresh", self.name));
        } else {
            self.move_code(id, &mut line)?;
            line.switches = self.switches;
        }
        for (slot, time) in self.afters.all().iter().enumerate() {
            let is_computed = Flat::<C>::after_at(id, slot).is_some_and(|it| Flat::<C>::constant_after(it).is_none());
            let length = if is_computed { time.length() } else { Length::UNKNOWN };
            line.set_timer(slot, Countdown { elapsed: time.elapsed(), length });
        }
        if Flat::<C>::line_of(StateId::__key(id)) == 0 {
            line.authored = mem::replace(&mut self.authored, Authored::NONE);
        }
        let data = mem::replace(&mut self.data, Many::EMPTY);
        let mut paused = Paused { id, pushed: self.pushed.unwrap_or(NONE), data, line };
        if const { <Flat<C> as Layout>::Authored::USED } {
            promoted::follow(&mut paused);
        }
        Ok(Member { paused, is_replacement: self.is_replacement, stray: self.stray })
    }

    fn move_code<E: Error>(&mut self, id: Id<C>, line: &mut Line<Flat<C>>) -> Result<(), E> {
        match mem::replace(&mut self.code, SavedCode::Fresh) {
            SavedCode::Fresh => self.released.move_code(id, line),
            SavedCode::Finished => line.finish_code(id),
            SavedCode::Found(other, _) | SavedCode::Lost(Lost { id: other, .. }) if other != id => {
                return Err(E::custom(format_args!("the `script` is that of `{other}`, and the `name` is `{id}`")));
            }
            SavedCode::Found(_, found) => *line = found,
            SavedCode::Lost(lost) if lost.is_harmless() || may_restart_any_label() => {
                adjusted(format_args!("{lost}, so {}", lost.outcome()));
                lost.restarted().into_iter().for_each(|label| line.reset_code(label.start));
            }
            SavedCode::Lost(lost) => {
                return Err(E::custom(format_args!(
                    "{lost}; {}; with `restore_partly` {}",
                    lost.mends(),
                    lost.outcome()
                )));
            }
        }
        Ok(())
    }
}

/// The entry of this state, or else a free one.
fn early<T>(entries: &mut [Option<(u16, T)>], key: u16) -> Result<&mut Option<(u16, T)>, Refusal> {
    let entry = entries.iter_mut().find(|entry| entry.as_ref().is_none_or(|(earlier, _)| *earlier == key));
    entry.ok_or(Refusal::LateName)
}

/// An error, for code that does not know the format.
pub enum Refusal {
    LateName,
    Twice(Name),
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LateName => write!(f, "more than {EARLY} entries come before `name`; put it first"),
            Self::Twice(state) => write!(f, "the state `{state}` is given twice"),
        }
    }
}

pub fn twice<E: Error>(state: &str) -> E {
    E::custom(Refusal::Twice(Name::new(state)))
}

pub fn is_on_line<C: Stateful, E: Error>(id: Id<C>, line: usize) -> Result<(), E> {
    let name = |line: usize| {
        line.checked_sub(1).map_or("the main line", |it| Id::<C>::__CATALOG.name(Flat::<C>::REGIONS[it].key))
    };
    match Flat::<C>::line_of(StateId::__key(id)) {
        own if own == line => Ok(()),
        own => Err(E::custom(format_args!(
            "`{id}` was saved as a state of {}, and it is one of {}",
            name(line),
            name(own)
        ))),
    }
}
