//! Reads `timers`, a map of numbers.

use serde::de::{Deserialize, Deserializer, Error};

use super::keys;
use crate::id::StateId;
use crate::serial::find;
use crate::serial::form::TimerField::{self, Elapsed, Length, Remainder};
use crate::serial::read::loaded::{Loaded, Refusal};
use crate::serial::record::ReadFields;
use crate::serial::text::{Entries, Name};
use crate::serial::time::SavedTime;
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::bits::set_bit;
use crate::storage::frames::Frames;
use crate::storage::part::{Cell, Row};

/// What the value of an entry is for.
pub enum Key {
    /// With the key of its state.
    After(Name, Option<u16>, TimerField),
    Alarm(Option<usize>, TimerField),
    Wait(TimerField),
    /// By the depth of the caller.
    Limit(Option<usize>, TimerField),
    Off(Option<usize>),
    /// The key has said it all.
    Nothing,
}

pub struct Timers<'a, C: Stateful>(pub &'a mut Loaded<C>);

impl<C: Stateful> Timers<'_, C> {
    fn note_mark(&mut self, key: &str, name: &str, suffix: &str) {
        let loaded = &mut *self.0;
        match suffix {
            "" => loaded.released.inner = keys::chain(key).map(|chain| (chain, Frames::EMPTY)),
            keys::CALLED => loaded.released.called = Some(Name::new(name)),
            keys::PUSHED => loaded.pushed = Id::<C>::__CATALOG.find(name),
            keys::FORGOTTEN => loaded.forget(name),
            _ => {
                let state = suffix.strip_prefix(keys::HISTORY).and_then(|rest| rest.strip_suffix(')'));
                state.into_iter().for_each(|state| loaded.remember(name, find::history::<Flat<C>>(name), state));
            }
        }
    }
}

impl<'de, C: Stateful> Entries<'de> for Timers<'_, C> {
    type Key = Key;

    fn key(&mut self, key: &str) -> Key {
        let (name, suffix) = key.split_at(key.find('(').unwrap_or(key.len()));
        let after = |field| Key::After(Name::new(name), Id::<C>::__CATALOG.find(name), field);
        let alarm = |field| Key::Alarm(find::timer_function::<Flat<C>>(name), field);
        let limit = |field| Key::Limit(name.parse().ok(), field);
        match suffix {
            "" if keys::chain_label(key).is_none() => after(Elapsed),
            keys::REMAINDER => after(Remainder),
            keys::LENGTH => after(Length),
            keys::ONCE | keys::EVERY => {
                let timer = Loaded::<C>::running_timer_function(name);
                timer.into_iter().for_each(|timer| self.0.alarms.all_mut()[timer].repeats = suffix == keys::EVERY);
                Key::Alarm(timer, Length)
            }
            keys::ELAPSED => alarm(Elapsed),
            keys::ELAPSED_REMAINDER => alarm(Remainder),
            keys::CLOCK_REMAINDER => Key::Wait(Remainder),
            keys::WAIT_LENGTH => Key::Wait(Length),
            keys::LIMIT => limit(Elapsed),
            keys::LIMIT_REMAINDER => limit(Remainder),
            keys::LIMIT_LENGTH => limit(Length),
            keys::OFF => Key::Off(self.0.disable(name)),
            _ => {
                self.note_mark(key, name, suffix);
                Key::Nothing
            }
        }
    }

    fn value<D: Deserializer<'de>>(&mut self, key: Key, deserializer: D) -> Result<(), D::Error> {
        let loaded = &mut *self.0;
        let (time, field) = match key {
            Key::After(name, key, field) => match loaded.after(key).map_err(Error::custom)? {
                Some(SavedTime { elapsed: Some(_), .. }) if field == Elapsed => {
                    return Err(Error::custom(Refusal::Twice(name)));
                }
                None if field == Elapsed => {
                    Loaded::<C>::note_dropped_after(name);
                    (None, field)
                }
                time => (time, field),
            },
            Key::Alarm(timer, field) => (timer.map(|timer| &mut loaded.alarms.all_mut()[timer]), field),
            Key::Wait(field) => (Some(&mut loaded.released.code.time), field),
            Key::Limit(depth, field) => {
                (depth.and_then(|depth| loaded.released.limits.all_mut().get_mut(depth)), field)
            }
            Key::Off(Some(switch)) => {
                let is_of_region = f32::deserialize(deserializer)? != keys::OFF_IN_MAIN_LINE;
                set_bit(loaded.released.switches_of_regions.all_mut(), switch, is_of_region);
                return Ok(());
            }
            Key::Off(None) | Key::Nothing => (None, Elapsed),
        };
        time.unwrap_or(&mut { SavedTime::BLANK }).read(field, deserializer)
    }
}
