//! The parts of a `State` that have been read so far.

use core::mem;

use serde::de::Error;

use super::code::{InnerCode, SavedCode, SavedWait};
use super::time::SavedTime;
use crate::meta::catalog::NONE;
use crate::serial::names::SavedId;
use crate::state::class::{Flat, Id, Inbox, Stateful};
use crate::storage::alarm::Alarm;
use crate::storage::clock::{Clock, Countdown};
use crate::storage::layout::{CandidateLayout, DataLayout, Layout, Line, Paused, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::{Cell, Row};
use crate::time::Length;

/// How many entries of each kind can come before the name, as they do in a format that sorts its keys. Until the
/// name is known, no entry has a slot.
const EARLY: usize = 32;

/// The entries of one kind.
pub struct Entries<S, T> {
    pub placed: S,
    early: [Option<(u16, T)>; EARLY],
}

impl<S, T> Entries<S, T> {
    pub fn keep_early<E: Error>(&mut self, key: u16, value: T, name: &str) -> Result<(), E> {
        if self.early.iter().flatten().any(|(earlier, _)| *earlier == key) {
            return Err(twice(name));
        }
        let free = self.early.iter_mut().find(|entry| entry.is_none());
        *free.ok_or_else(too_many_early)? = Some((key, value));
        Ok(())
    }
}

impl<S> Entries<S, SavedTime> {
    /// The entry of this state, whose parts come one by one.
    pub fn early_time<E: Error>(&mut self, key: u16) -> Result<&mut SavedTime, E> {
        let entry = self.early.iter_mut().find(|entry| entry.is_none_or(|(earlier, _)| earlier == key));
        Ok(&mut entry.ok_or_else(too_many_early)?.get_or_insert((key, SavedTime::BLANK)).1)
    }
}

fn too_many_early<E: Error>() -> E {
    E::custom(format_args!("more than {EARLY} entries come before `name`; put it first"))
}

/// By slot.
type SavedAfters<C> = <<Flat<C> as TimerLayout>::Timers as Row<Clock>>::Of<SavedTime>;

pub struct Loaded<C: Stateful> {
    pub id: Option<Id<C>>,
    pub is_replacement: bool,
    /// `NONE` if none is named.
    pub pushed: u16,
    pub data: Entries<Inbox<C>, <Flat<C> as DataLayout>::Datum>,
    pub timers: Entries<SavedAfters<C>, SavedTime>,
    pub alarms: <Flat<C> as TimerLayout>::Alarms,
    pub switches: <Flat<C> as TimerLayout>::Switches,
    /// Those of `switches` that the outermost state says are its own.
    pub own_switches: <Flat<C> as TimerLayout>::Switches,
    pub wait: SavedWait<C>,
    pub alarm_times: <<Flat<C> as TimerLayout>::Alarms as Row<Alarm>>::Of<SavedTime>,
    pub stack: <Flat<C> as Layout>::Stack,
    pub regions: <Flat<C> as Layout>::Regions,
    pub memories: <Flat<C> as Layout>::Memories,
    pub inner_code: Option<InnerCode<C>>,
}

impl<C: Stateful> Loaded<C> {
    pub fn new() -> Self {
        Self {
            id: None,
            is_replacement: false,
            pushed: NONE,
            data: Entries { placed: Many::EMPTY, early: [const { None }; EARLY] },
            timers: Entries { placed: Row::BLANK, early: [None; EARLY] },
            alarms: Row::BLANK,
            switches: Row::BLANK,
            own_switches: Row::BLANK,
            wait: SavedWait { time: SavedTime::BLANK, limits: Row::BLANK, called: None },
            alarm_times: Row::BLANK,
            stack: Many::EMPTY,
            regions: Many::EMPTY,
            memories: Row::BLANK,
            inner_code: None,
        }
    }

    pub fn name(&mut self, SavedId { id, is_replacement }: SavedId<Id<C>>) {
        (self.id, self.is_replacement) = (Some(id), is_replacement);
        for (key, datum) in self.data.early.iter_mut().map_while(Option::take) {
            if let Some(slot) = Self::data_slot(id, key) {
                *self.data.placed.slot(slot) = Some(datum);
            }
        }
        for (key, time) in self.timers.early.iter_mut().map_while(Option::take) {
            if let Some(slot) = Self::timer_slot(id, key) {
                self.timers.placed.all_mut()[slot] = time;
            }
        }
    }

    /// Takes out what belongs to the one state that has been named.
    pub fn member<E: Error>(&mut self, code: SavedCode) -> Result<Paused<Flat<C>>, E> {
        let id = self.id.ok_or_else(|| E::missing_field("name"))?;
        let mut line = Line::with(DataLayout::placeholder(id), id);
        for (slot, time) in self.timers.placed.all().iter().enumerate() {
            let is_computed = Flat::<C>::after_at(id, slot).is_some_and(|it| Flat::<C>::constant_after(it).is_none());
            let length = if is_computed { time.length() } else { Length::UNKNOWN };
            line.set_timer(slot, Countdown { elapsed: time.elapsed(), length });
        }
        if !self.is_replacement {
            code.apply::<C, E>(id, &mut line, self.inner_code.take(), &self.wait)?;
            line.switches = self.switches;
        }
        Ok(Paused { id, pushed: self.pushed, data: mem::replace(&mut self.data.placed, Many::EMPTY), line })
    }

    pub fn data_slot(id: Id<C>, key: u16) -> Option<usize> {
        (0..Inbox::<C>::LEN).find(|&slot| C::__Layout::datum_at(id, slot) == Some(key))
    }

    pub fn timer_slot(id: Id<C>, key: u16) -> Option<usize> {
        (0..<C::__Layout as TimerLayout>::Timers::LEN).find(|&slot| C::__Layout::timer_at(id, slot) == Some(key))
    }
}

pub fn twice<E: Error>(state: &str) -> E {
    E::custom(format_args!("the state `{state}` is given twice"))
}
