//! Loads `timers`: each `after` by the name of its state, timer functions, switches, and calls without locals.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};

use super::loaded::{Loaded, twice};
use crate::id::StateId;
use crate::serial::keys::{Chain, ELAPSED, EVERY, OFF, ONCE};
use crate::serial::text::{Text, checked_time};
use crate::state::class::{Flat, Id, Stateful};
use crate::state::timers::set_bit;
use crate::storage::alarm::Mode;
use crate::storage::frames::Frames;
use crate::storage::layout::Layout;
use crate::storage::part::Row;

enum Key<C: Stateful> {
    After(u16),
    Length(usize, Mode),
    Elapsed(usize),
    Off(usize),
    Calls(Chain<C>),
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
            _ => None,
        }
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
        let (catalog, Loaded { id, timers, alarms, switches, inner_code, .. }) = (Id::<C>::__CATALOG, self.0);
        let mut seen = <Flat<C> as Layout>::Timers::BLANK;
        while let Some(key) = map.next_key_seed(Text("the name of a state", Key::<C>::parse))? {
            let time = checked_time(map.next_value()?)?;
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
                Some(Key::Calls(chain)) => *inner_code = Some((chain, Frames::EMPTY)),
            }
        }
        Ok(())
    }
}
