//! The parts of a `State` that have been read so far.

use serde::de::Error;

use super::code::{InnerCode, SavedCode};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::serial::names::SavedId;
use crate::state::class::{Flat, Id, Inbox, State, Stateful};
use crate::state::switch::Route;
use crate::storage::alarm::Mode;
use crate::storage::layout::Layout;
use crate::storage::part::{Cell, Row};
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

    pub fn finish<E: Error>(mut self, code: SavedCode) -> Result<State<C>, E> {
        let id = self.id.ok_or_else(|| E::missing_field("name"))?;
        State::<C>::fill(Route { from: None, to: id, afresh: NONE }, &mut self.data.placed).map_err(|key| {
            let state = Id::<C>::__CATALOG.name(key);
            E::custom(format_args!("cannot load `{id}`: the data of `{state}` is missing and has no `Default`"))
        })?;
        let mut state = State::<C>::assemble(id, &mut self.data.placed);
        (state.timers, state.alarms) = (self.timers.placed, self.alarms);
        for (alarm, function) in state.alarms.all_mut().iter_mut().zip(Flat::<C>::TIMER_FUNCTIONS) {
            if alarm.mode == Mode::Stopped || function.owner != NONE && !StateId::__within(id, function.owner) {
                *alarm = Cell::BLANK;
            }
        }
        if !self.is_replacement {
            state.switches = self.switches;
            code.apply(&mut state, self.inner_code)?;
        }
        (state.remainders, state.memories) = (self.remainders, self.memories);
        state.trim_remainders();
        Ok(state)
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
