//! Reads the maps of `after`s, timer functions and histories.

use serde::de::{DeserializeSeed, Deserializer, Error};

use super::loaded::{Loaded, Refusal};
use crate::serial::find;
use crate::serial::record::RecordSeed;
use crate::serial::text::{EachEntry, Entries, Name, Text};
use crate::serial::time::SavedTime;
use crate::state::class::{Flat, Stateful};
use crate::storage::part::{Cell, Row};

/// A saved name, and the number of what has it today.
type Key = (Name, Option<usize>);

/// What the maps need of a class that is being loaded.
pub trait Timed {
    fn key(&mut self, map: Map, name: &str) -> Key;
    fn put_after(&mut self, key: Key, time: SavedTime) -> Result<(), Refusal>;
    fn put_alarm(&mut self, timer: usize, time: SavedTime);
    fn put_history(&mut self, key: Key, state: &str);
}

#[derive(Clone, Copy)]
pub enum Map {
    Afters,
    TimerFunctions,
    Histories,
}

impl<C: Stateful> Timed for Loaded<C> {
    fn key(&mut self, map: Map, name: &str) -> Key {
        match map {
            Map::Afters => {
                let (name, key) = self.family(name);
                (name, key.map(usize::from))
            }
            Map::TimerFunctions => (Name::new(name), Self::running_timer_function(name)),
            Map::Histories => (Name::new(name), find::history::<Flat<C>>(name)),
        }
    }

    fn put_after(&mut self, (name, key): Key, time: SavedTime) -> Result<(), Refusal> {
        match self.after(key.map(|key| key as u16))? {
            Some(place) if *place != SavedTime::BLANK => return Err(Refusal::Twice(name)),
            Some(place) => *place = time,
            None => Self::note_dropped_after(name),
        }
        Ok(())
    }

    fn put_alarm(&mut self, timer: usize, time: SavedTime) {
        self.alarms.all_mut()[timer] = time;
    }

    fn put_history(&mut self, (family, place): Key, state: &str) {
        self.remember(family, place, state);
    }
}

pub fn read<'de, D: Deserializer<'de>>(loaded: &mut dyn Timed, map: Map, deserializer: D) -> Result<(), D::Error> {
    EachEntry(Reader(loaded, map)).deserialize(deserializer)
}

struct Reader<'a>(&'a mut dyn Timed, Map);

impl<'de> Entries<'de> for Reader<'_> {
    type Key = Key;

    fn key(&mut self, name: &str) -> Key {
        self.0.key(self.1, name)
    }

    fn value<D: Deserializer<'de>>(&mut self, key: Key, deserializer: D) -> Result<(), D::Error> {
        if let Map::Histories = self.1 {
            return Text("the name of a state", |state: &str| self.0.put_history(key, state)).deserialize(deserializer);
        }
        let mut time = SavedTime::BLANK;
        RecordSeed(&mut time).deserialize(deserializer)?;
        if let Map::Afters = self.1 {
            return self.0.put_after(key, time).map_err(Error::custom);
        }
        time.length.ok_or_else(|| Error::missing_field("length"))?;
        key.1.into_iter().for_each(|timer| self.0.put_alarm(timer, time));
        Ok(())
    }
}
