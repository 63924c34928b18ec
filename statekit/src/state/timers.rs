//! The timers and the switches of a `State`.

use super::class::{Flat, Id, State, Stateful};
use crate::id::{Includes, StateId, StateType};
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::layout::Layout;
use crate::storage::part::{Part, Row};
use crate::time::fitting;

impl<C: Stateful> State<C> {
    /// The place of the clock's remainder.
    pub(crate) const CLOCK: usize = <Flat<C> as Layout>::Timers::LEN + <Flat<C> as Layout>::Alarms::LEN;

    /// The seconds that the `after` of `S` has counted. `None` unless `S` has one, and the current state is in `S`.
    pub fn elapsed<S: StateType>(&self) -> Option<f32>
    where
        Id<C>: Includes<S::Ids>,
    {
        let mut timers = self.timers.all().iter().enumerate();
        timers.find(|(slot, _)| Flat::<C>::timer_at(self.id(), *slot) == Some(S::__KEY)).map(|(_, &time)| time)
    }

    /// Drops the remainder of each sum that has started again.
    #[inline(always)]
    pub(crate) fn trim_remainders(&mut self) {
        if const { <Flat<C> as Layout>::Remainders::LEN > 0 } {
            let alarms = self.alarms.all().iter().map(|alarm| alarm.elapsed);
            let sums = self.timers.all().iter().copied().chain(alarms).chain([self.clock.get()]);
            self.remainders.all_mut().iter_mut().zip(sums).for_each(|(it, sum)| *it = fitting(*it, sum));
        }
    }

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
