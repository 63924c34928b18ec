//! The timers and the switches of a `State`.

use super::class::{Flat, Id, State, Stateful};
use crate::id::StateId;
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::layout::Layout;
use crate::storage::part::Row;

impl<C: Stateful> State<C> {
    /// Each `after` that has started to count, with the name of its state.
    pub(crate) fn running_timers(&self) -> impl Iterator<Item = (&'static str, f32)> + Clone {
        let id = self.id();
        self.timers.all().iter().enumerate().filter(|(_, time)| **time > 0.0).filter_map(move |(slot, &time)| {
            Some((Id::<C>::__CATALOG.name(Flat::<C>::timer_at(id, slot)?), time.min(f32::MAX)))
        })
    }

    pub(crate) fn running_alarms(&self) -> impl Iterator<Item = (&'static str, &Alarm)> + Clone {
        let names = Flat::<C>::TIMER_FUNCTIONS.iter().map(|function| function.name);
        names.zip(self.alarms.all()).filter(|(_, alarm)| alarm.mode != Mode::Stopped)
    }

    #[inline(always)]
    pub(crate) fn is_off(&self, switch: usize) -> bool {
        self.switches.all()[switch / 8] & 1 << (switch % 8) != 0
    }

    pub(crate) fn disabled(&self) -> impl Iterator<Item = &'static str> + Clone {
        Flat::<C>::SWITCHABLE.iter().enumerate().filter(|(switch, _)| self.is_off(*switch)).map(|(_, name)| *name)
    }
}

#[inline(always)]
pub(crate) fn set_bit(bits: &mut [u8], place: usize, is_set: bool) {
    let (byte, bit) = (&mut bits[place / 8], 1 << (place % 8));
    *byte = if is_set { *byte | bit } else { *byte & !bit };
}
