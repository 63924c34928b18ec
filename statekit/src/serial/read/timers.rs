//! Loads `timers`: each `after` by the name of its state, timer functions, switches, histories, and calls without locals.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};

use super::loaded::{Loaded, twice};
use crate::id::StateId;
use crate::serial::keys::{CLOCK_REMAINDER, Chain, ELAPSED, ELAPSED_REMAINDER, EVERY, HISTORY, OFF, ONCE, REMAINDER};
use crate::serial::text::{Text, checked_time};
use crate::state::class::{Flat, Id, Stateful};
use crate::state::timers::set_bit;
use crate::storage::alarm::Mode;
use crate::storage::frames::Frames;
use crate::storage::layout::Layout;
use crate::storage::part::{Part, Row};

enum Key<C: Stateful> {
    After(u16),
    Length(usize, Mode),
    Elapsed(usize),
    Off(usize),
    Calls(Chain<C>),
    /// Its place among the remainders, if it still has one.
    Remainder(Option<usize>),
    AlarmRemainder(Option<usize>),
    /// The history's place, and the key of the state that it remembers.
    Memory(usize, u16),
}

impl<C: Stateful> Key<C> {
    /// `None` for what the class no longer has.
    fn parse(key: &str) -> Option<Self> {
        let Some((name, suffix)) = key.find('(').map(|bracket| key.split_at(bracket)) else {
            return Id::<C>::__CATALOG.find(key).map(Self::After).or_else(|| Chain::parse(key).map(Self::Calls));
        };
        let timer = || Flat::<C>::TIMER_FUNCTIONS.iter().position(|function| function.name == name);
        match suffix {
            ONCE => Some(Self::Length(timer()?, Mode::Once)),
            EVERY => Some(Self::Length(timer()?, Mode::Repeating)),
            ELAPSED => timer().map(Self::Elapsed),
            OFF => Flat::<C>::SWITCHABLE.iter().position(|known| *known == name).map(Self::Off),
            REMAINDER => {
                let slot = |key| Id::<C>::ALL.iter().find_map(|&id| Loaded::<C>::timer_slot(id, key));
                Some(Self::Remainder(Id::<C>::__CATALOG.find(name).and_then(slot)))
            }
            ELAPSED_REMAINDER => Some(Self::AlarmRemainder(timer())),
            CLOCK_REMAINDER => Some(Self::Remainder(Some(<Flat<C> as Layout>::Timers::LEN))),
            _ => Self::memory(name, suffix.strip_prefix(HISTORY)?.strip_suffix(')')?),
        }
    }

    fn memory(family: &str, state: &str) -> Option<Self> {
        let catalog = Id::<C>::__CATALOG;
        let (family, state) = (catalog.find(family)?, catalog.find(state)?);
        let (place, history) = Flat::<C>::HISTORIES.iter().enumerate().find(|(_, it)| it.family == family)?;
        (state != family && catalog.is_within(state, family))
            .then(|| Self::Memory(place, history.remembers(catalog, state)))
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
        let (catalog, Loaded { id, timers, alarms, switches, remainders, alarm_remainders, memories, inner_code, .. }) =
            (Id::<C>::__CATALOG, self.0);
        let mut seen = <Flat<C> as Layout>::Timers::BLANK;
        while let Some(key) = map.next_key_seed(Text("the name of a state", Key::<C>::parse))? {
            let time = map.next_value()?;
            // Rounding can leave out less than nothing.
            let time = if matches!(key, Some(Key::Remainder(_) | Key::AlarmRemainder(_))) {
                time
            } else {
                checked_time(time)?
            };
            match key {
                None => {}
                Some(Key::After(key)) => match id.map(|id| Loaded::<C>::timer_slot(id, key)) {
                    Some(Some(slot)) if seen.all()[slot] > 0.0 => return Err(twice(catalog.name(key))),
                    Some(Some(slot)) => (timers.placed.all_mut()[slot], seen.all_mut()[slot]) = (time, 1.0),
                    Some(None) => {}
                    None => timers.keep_early(key, time, catalog.name(key))?,
                },
                Some(Key::Length(timer, mode)) => {
                    let alarm = &mut alarms.all_mut()[timer];
                    (alarm.mode, alarm.length) = (mode, time);
                }
                Some(Key::Elapsed(timer)) => alarms.all_mut()[timer].elapsed = time,
                Some(Key::Off(switch)) => set_bit(switches.all_mut(), switch, true),
                Some(Key::Remainder(place)) => put(remainders.all_mut(), place, time),
                Some(Key::AlarmRemainder(place)) => put(alarm_remainders.all_mut(), place, time),
                Some(Key::Memory(place, state)) => memories.all_mut()[place] = Part::new(state + 1),
                Some(Key::Calls(chain)) => *inner_code = Some((chain, Frames::EMPTY)),
            }
        }
        Ok(())
    }
}

/// A class without `time = f64` has no place for it.
fn put(remainders: &mut [f32], place: Option<usize>, value: f32) {
    if let Some(remainder) = place.and_then(|place| remainders.get_mut(place)) {
        *remainder = value;
    }
}
