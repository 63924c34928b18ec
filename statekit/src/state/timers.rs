//! The timers and the switches of a `State`.

use super::class::{Flat, Id, State, Stateful};
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::layout::Layout;
use crate::storage::many::Many;
use crate::storage::part::{Cell, Row};
use crate::storage::tree::Tree;
use crate::time::fitting;

impl<C: Stateful> State<C> {
    /// The seconds that the `after` of `S` has counted. `None` unless `S` has one, and a current or paused state is in `S`.
    pub fn elapsed<S: StateType>(&self) -> Option<f32>
    where
        Id<C>: Includes<S::Ids>,
    {
        self.elapsed_in(S::__KEY)
    }

    #[inline]
    pub(crate) fn elapsed_in(&self, family: u16) -> Option<f32> {
        let current = self.line(Flat::<C>::line_of(family)).map(|line| (line.id(), line));
        let mut members =
            current.into_iter().chain(self.stack.all().iter().flatten().rev().map(|it| (it.id, &it.line)));
        let (id, line) = members.find(|(id, _)| StateId::__within(*id, family))?;
        (0..line.timers.all().len())
            .find(|&slot| Flat::<C>::timer_at(id, slot) == Some(family))
            .map(|slot| line.timer(slot).0)
    }

    #[inline(always)]
    pub(crate) fn set_alarm(&mut self, timer: usize, alarm: Alarm) {
        self.alarms.all_mut()[timer] = alarm;
        self.alarm_remainders.all_mut().get_mut(timer).into_iter().for_each(|it| *it = fitting(*it, alarm.elapsed));
    }

    /// Stops the timer functions of this line's families, but for those that are kept.
    #[inline(always)]
    pub(crate) fn stop_alarms(&mut self, line: usize, keeps: impl Fn(&Self, u16) -> bool) {
        for (timer, function) in Flat::<C>::TIMER_FUNCTIONS.iter().enumerate() {
            if function.owner != NONE && Flat::<C>::line_of(function.owner) == line && !keeps(self, function.owner) {
                self.set_alarm(timer, Cell::BLANK);
            }
        }
    }

    /// Whether the family has a member, current or paused. `NONE` stands for the whole object.
    #[inline(always)]
    pub(crate) fn has_member_in(&self, family: u16) -> bool {
        family == NONE || self.members(Flat::<C>::line_of(family)).any(|_, id| StateId::__within(id, family))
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
