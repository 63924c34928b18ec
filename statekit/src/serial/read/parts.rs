//! Loads data and timers, which are keyed by state name.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use super::LoadData;
use super::text::{Text, checked_time};
use crate::layout::{Inbox, Layout, Slots, Timers};
use crate::{Id, State, StateId, Stateful};

/// How many entries of each kind can come before the name, as they do in a format that sorts its keys. Until the
/// name is known, no entry has a slot.
const EARLY: usize = 32;

/// The entries of one kind.
struct Entries<S, T> {
    placed: S,
    early: [Option<(u16, T)>; EARLY],
}

impl<S, T> Entries<S, T> {
    fn keep_early<E: Error>(&mut self, key: u16, value: T, name: &str) -> Result<(), E> {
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
    id: Option<Id<C>>,
    data: Entries<Inbox<C>, <C::__Layout as Layout>::Datum>,
    timers: Entries<<C::__Layout as Layout>::Timers, f32>,
}

impl<C: Stateful> Loaded<C> {
    pub fn new(id: Option<Id<C>>) -> Self {
        Self {
            id,
            data: Entries { placed: Slots::EMPTY, early: [const { None }; EARLY] },
            timers: Entries { placed: Timers::ZERO, early: [None; EARLY] },
        }
    }

    pub fn name(&mut self, id: Id<C>) {
        self.id = Some(id);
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

    pub fn finish<E: Error>(&mut self) -> Result<State<C>, E> {
        let id = self.id.ok_or_else(|| E::missing_field("name"))?;
        State::<C>::fill(None, id, &mut self.data.placed).map_err(|key| {
            let state = Id::<C>::__CATALOG.name(key);
            E::custom(format_args!("cannot load `{id}`: the data of `{state}` is missing and has no `Default`"))
        })?;
        let mut state = State::assemble(id, &mut self.data.placed);
        state.timers = self.timers.placed;
        Ok(state)
    }

    fn data_slot(id: Id<C>, key: u16) -> Option<usize> {
        (0..Inbox::<C>::LEN).find(|&slot| C::__Layout::datum_at(id, slot) == Some(key))
    }

    fn timer_slot(id: Id<C>, key: u16) -> Option<usize> {
        (0..<C::__Layout as Layout>::Timers::LEN).find(|&slot| C::__Layout::timer_at(id, slot) == Some(key))
    }
}

fn twice<E: Error>(state: &str) -> E {
    E::custom(format_args!("the state `{state}` is given twice"))
}

pub struct DataSeed<'a, C: Stateful> {
    pub loaded: &'a mut Loaded<C>,
    /// Whether the format can pass over a value of unknown type.
    pub skippable: bool,
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> DeserializeSeed<'de> for DataSeed<'_, C> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, C: Stateful<__Layout: LoadData<'de>>> Visitor<'de> for DataSeed<'_, C> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from state names to their data")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        let (catalog, id, data) = (Id::<C>::__CATALOG, self.loaded.id, &mut self.loaded.data);
        let slot = |key| id.and_then(|id| Loaded::<C>::data_slot(id, key));
        let wanted = |name: &str| match catalog.find(name).filter(|&key| id.is_none() || slot(key).is_some()) {
            None if !self.skippable => Err(Error::custom(format_args!(
                "the saved state has data for `{name}`, which it no longer has and a binary format cannot skip"
            ))),
            key => Ok(key),
        };
        while let Some(key) = map.next_key_seed(Text("the name of a state", wanted))?.transpose()? {
            let datum = key.map(|key| C::__Layout::entry(key, &mut map)).transpose()?.flatten();
            let Some((key, datum)) = key.zip(datum) else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            match slot(key) {
                Some(slot) if data.placed.slot(slot).is_some() => return Err(twice(catalog.name(key))),
                Some(slot) => *data.placed.slot(slot) = Some(datum),
                None => data.keep_early(key, datum, catalog.name(key))?,
            }
        }
        Ok(())
    }
}

pub struct TimersSeed<'a, C: Stateful>(pub &'a mut Loaded<C>);

impl<'de, C: Stateful> DeserializeSeed<'de> for TimersSeed<'_, C> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, C: Stateful> Visitor<'de> for TimersSeed<'_, C> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from state names to seconds")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        let (catalog, timers) = (Id::<C>::__CATALOG, &mut self.0.timers);
        let mut seen = <C::__Layout as Layout>::Timers::ZERO;
        while let Some(key) = map.next_key_seed(Text("the name of a state", |name: &str| catalog.find(name)))? {
            let time = checked_time(map.next_value()?)?;
            let Some(key) = key else { continue };
            match self.0.id.map(|id| Loaded::<C>::timer_slot(id, key)) {
                Some(Some(slot)) if seen.all()[slot] > 0.0 => return Err(twice(catalog.name(key))),
                Some(Some(slot)) => (timers.placed.all_mut()[slot], seen.all_mut()[slot]) = (time, 1.0),
                Some(None) => {}
                None => timers.keep_early(key, time, catalog.name(key))?,
            }
        }
        Ok(())
    }
}
