//! Loads `timers`: each `after` by the name of its state, timer functions, switches, histories, and calls without locals.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::loaded::{Loaded, twice};
use super::time::TimePart;
use crate::id::StateId;
use crate::serial::keys::{self, Chain};
use crate::serial::text::{Text, checked_time};
use crate::state::class::{Flat, Id, Stateful};
use crate::state::history::Memory;
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::bits::set_bit;
use crate::storage::frames::Frames;
use crate::storage::layout::{CodeLayout, Layout, TimerLayout};
use crate::storage::part::{Part, Row};

enum Key<C: Stateful> {
    /// By the key of its state.
    After(u16, TimePart),
    Started(usize, Mode),
    Alarm(usize, TimePart),
    Wait(TimePart),
    /// By the depth of the caller.
    Limit(usize, TimePart),
    /// By its number.
    Called(u16),
    Off(usize),
    Calls(Chain<C>),
    /// By the history's place.
    Memory(usize, Memory),
    Pushed(u16),
}

impl<C: Stateful> Key<C> {
    /// `None` for what the class no longer has.
    fn parse(key: &str) -> Option<Self> {
        let (name, suffix) = key.split_at(key.find('(').unwrap_or(key.len()));
        let after = |part| Some(Self::After(Id::<C>::__CATALOG.find(name)?, part));
        let timer = || Flat::<C>::TIMER_FUNCTIONS.iter().position(|function| function.name == name);
        let limit = |part| Some(Self::Limit(name.parse().ok()?, part));
        let mut events = Flat::<C>::SCRIPTS.iter().flat_map(|script| script.events);
        match suffix {
            "" => after(TimePart::Elapsed).or_else(|| Chain::parse(key).map(Self::Calls)),
            keys::REMAINDER => after(TimePart::Remainder),
            keys::LENGTH => after(TimePart::Length),
            keys::ONCE => Some(Self::Started(timer()?, Mode::Once)),
            keys::EVERY => Some(Self::Started(timer()?, Mode::Repeating)),
            keys::ELAPSED => Some(Self::Alarm(timer()?, TimePart::Elapsed)),
            keys::ELAPSED_REMAINDER => Some(Self::Alarm(timer()?, TimePart::Remainder)),
            keys::CLOCK_REMAINDER => Some(Self::Wait(TimePart::Remainder)),
            keys::WAIT_LENGTH => Some(Self::Wait(TimePart::Length)),
            keys::LIMIT => limit(TimePart::Elapsed),
            keys::LIMIT_REMAINDER => limit(TimePart::Remainder),
            keys::LIMIT_LENGTH => limit(TimePart::Length),
            keys::CALLED => events.find(|event| event.name == name).map(|event| Self::Called(event.number)),
            keys::OFF => Flat::<C>::SWITCHABLE.iter().position(|known| *known == name).map(Self::Off),
            keys::PUSHED => Id::<C>::__CATALOG.find(name).map(Self::Pushed),
            keys::FORGOTTEN => {
                let family = Id::<C>::__CATALOG.find(name)?;
                Some(Self::Memory(Flat::<C>::HISTORIES.iter().position(|it| it.family == family)?, Memory::Forgotten))
            }
            _ => Self::memory(name, suffix.strip_prefix(keys::HISTORY)?.strip_suffix(')')?),
        }
    }

    fn memory(family: &str, state: &str) -> Option<Self> {
        let catalog = Id::<C>::__CATALOG;
        let (family, state) = (catalog.find(family)?, catalog.find(state)?);
        let (place, history) = Flat::<C>::HISTORIES.iter().enumerate().find(|(_, it)| it.family == family)?;
        (state != family && catalog.is_within(state, family))
            .then(|| Self::Memory(place, Memory::LeftIn(history.remembers(catalog, state))))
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
        // Rounding can leave out less than nothing.
        let parse = |key: &str| (Key::<C>::parse(key), key.ends_with("remainder)"));
        while let Some((key, may_be_negative)) = map.next_key_seed(Text("the name of a state", parse))? {
            let value = map.next_value()?;
            let value = if may_be_negative { value } else { checked_time(value)? };
            key.map_or(Ok(()), |key| put(self.0, key, value))?;
        }
        Ok(())
    }
}

fn put<C: Stateful, E: Error>(loaded: &mut Loaded<C>, key: Key<C>, value: f32) -> Result<(), E> {
    match key {
        Key::After(key, part) => {
            let time = match loaded.id.map(|id| Loaded::<C>::timer_slot(id, key)) {
                Some(Some(slot)) => &mut loaded.timers.placed.all_mut()[slot],
                Some(None) => return Ok(()),
                None => loaded.timers.early_time(key)?,
            };
            if time.part(part).replace(value).is_some() {
                return Err(twice(Id::<C>::__CATALOG.name(key)));
            }
        }
        Key::Started(timer, mode) => loaded.alarms.all_mut()[timer] = Alarm::new(mode, value),
        Key::Alarm(timer, part) => *loaded.alarm_times.all_mut()[timer].part(part) = Some(value),
        Key::Wait(part) => *loaded.wait.time.part(part) = Some(value),
        Key::Limit(depth, part) => {
            loaded.wait.limits.all_mut().get_mut(depth).into_iter().for_each(|limit| *limit.part(part) = Some(value));
        }
        Key::Called(event) => loaded.wait.called = Some(event),
        Key::Off(switch) => {
            set_bit(loaded.switches.all_mut(), switch, true);
            set_bit(loaded.own_switches.all_mut(), switch, value == keys::OFF_IN_MAIN_LINE);
        }
        Key::Memory(place, memory) => loaded.memories.all_mut()[place] = Part::new(memory.number()),
        Key::Pushed(family) => loaded.pushed = family,
        Key::Calls(chain) => loaded.inner_code = Some((chain, Frames::EMPTY)),
    }
    Ok(())
}
