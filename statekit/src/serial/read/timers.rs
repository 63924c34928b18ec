//! Reads the maps of `after`s, timer functions and histories.

use serde::de::{DeserializeSeed, Deserializer, Error};

use super::loaded::{Loaded, twice};
use crate::serial::find;
use crate::serial::record::RecordSeed;
use crate::serial::text::{Entries, Name, Text};
use crate::serial::time::SavedTime;
use crate::state::class::{Flat, Stateful};
use crate::storage::part::{Cell, Row};

fn read_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SavedTime, D::Error> {
    let mut time = SavedTime::BLANK;
    RecordSeed(&mut time).deserialize(deserializer).map(|_| time)
}

pub struct Afters<'a, C: Stateful>(pub &'a mut Loaded<C>);

impl<'de, C: Stateful> Entries<'de> for Afters<'_, C> {
    type Key = (Name, Option<u16>);

    fn key(&mut self, name: &str) -> Self::Key {
        self.0.family(name)
    }

    fn value<D: Deserializer<'de>>(&mut self, (name, key): Self::Key, deserializer: D) -> Result<(), D::Error> {
        let time = read_time(deserializer)?;
        match self.0.after(key)? {
            Some(place) if *place != SavedTime::BLANK => return Err(twice(name)),
            Some(place) => *place = time,
            None => Loaded::<C>::note_dropped_after(name),
        }
        Ok(())
    }
}

pub struct TimerFunctions<'a, C: Stateful>(pub &'a mut Loaded<C>);

impl<'de, C: Stateful> Entries<'de> for TimerFunctions<'_, C> {
    type Key = Option<usize>;

    fn key(&mut self, name: &str) -> Option<usize> {
        Loaded::<C>::running_timer_function(name)
    }

    fn value<D: Deserializer<'de>>(&mut self, timer: Option<usize>, deserializer: D) -> Result<(), D::Error> {
        let time = read_time(deserializer)?;
        time.length.ok_or_else(|| Error::missing_field("length"))?;
        timer.into_iter().for_each(|timer| self.0.alarms.all_mut()[timer] = time);
        Ok(())
    }
}

pub struct Histories<'a, C: Stateful>(pub &'a mut Loaded<C>);

impl<'de, C: Stateful> Entries<'de> for Histories<'_, C> {
    type Key = (Name, Option<usize>);

    fn key(&mut self, family: &str) -> Self::Key {
        (Name::new(family), find::history::<Flat<C>>(family))
    }

    fn value<D: Deserializer<'de>>(&mut self, (family, place): Self::Key, deserializer: D) -> Result<(), D::Error> {
        Text("the name of a state", |state: &str| self.0.remember(family, place, state)).deserialize(deserializer)
    }
}
