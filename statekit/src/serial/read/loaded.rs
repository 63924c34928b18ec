//! The parts of a `State` that have been read so far.

use core::mem;

use serde::de::Error;

use super::code::{InnerCode, SavedCode};
use crate::serial::names::SavedId;
use crate::state::class::{Flat, Id, Inbox, Stateful};
use crate::storage::layout::{Layout, Line, Paused};
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::slots::Slots;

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
        *free.ok_or_else(|| E::custom(format_args!("more than {EARLY} entries come before `name`; put it first")))? =
            Some((key, value));
        Ok(())
    }
}

pub struct Loaded<C: Stateful> {
    pub id: Option<Id<C>>,
    pub is_replacement: bool,
    pub data: Entries<Inbox<C>, <Flat<C> as Layout>::Datum>,
    pub timers: Entries<<Flat<C> as Layout>::Timers, f32>,
    pub alarms: <Flat<C> as Layout>::Alarms,
    pub switches: <Flat<C> as Layout>::Switches,
    pub remainders: <Flat<C> as Layout>::Remainders,
    pub alarm_remainders: <Flat<C> as Layout>::AlarmRemainders,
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
            data: Entries { placed: Slots::EMPTY, early: [const { None }; EARLY] },
            timers: Entries { placed: Row::BLANK, early: [None; EARLY] },
            alarms: Row::BLANK,
            switches: Row::BLANK,
            remainders: Row::BLANK,
            alarm_remainders: Row::BLANK,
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
        let mut line = Line::with(Layout::placeholder(id), id);
        for (slot, &time) in self.timers.placed.all().iter().enumerate() {
            line.set_timer(slot, (time, self.remainders.all().get(slot).copied().unwrap_or(0.0)));
        }
        if !self.is_replacement {
            code.apply::<C, E>(id, &mut line, self.inner_code.take())?;
            line.keep_clock_remainder(self.remainders.all().last().copied().unwrap_or(0.0));
        }
        Ok(Paused { id, data: mem::replace(&mut self.data.placed, Slots::EMPTY), line })
    }

    pub fn data_slot(id: Id<C>, key: u16) -> Option<usize> {
        (0..Inbox::<C>::LEN).find(|&slot| C::__Layout::datum_at(id, slot) == Some(key))
    }

    pub fn timer_slot(id: Id<C>, key: u16) -> Option<usize> {
        (0..<C::__Layout as Layout>::Timers::LEN).find(|&slot| C::__Layout::timer_at(id, slot) == Some(key))
    }
}

pub fn twice<E: Error>(state: &str) -> E {
    E::custom(format_args!("the state `{state}` is given twice"))
}
