//! The timers and the switches of a `State`.

use super::class::{Flat, Id, State, Stateful};
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::layout::{Layout, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::{Cell, Row};
use crate::storage::tree::Tree;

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
            .map(|slot| line.timer(slot).elapsed as f32)
    }

    #[inline]
    pub(crate) fn set_alarm(&mut self, timer: usize, mode: Mode, length: f32) {
        if self.has_member_in(Flat::<C>::TIMER_FUNCTIONS[timer].owner) {
            self.alarms.all_mut()[timer] = Alarm::new(mode, length);
        }
    }

    #[inline]
    pub(crate) fn stop_alarm(&mut self, timer: usize) {
        self.alarms.all_mut()[timer] = Cell::BLANK;
    }

    #[inline]
    pub(crate) fn alarm_left(&self, timer: usize) -> Option<f32> {
        self.alarms.all()[timer].left()
    }

    /// Stops the timer functions of this line's families, but for those that are kept.
    #[inline(always)]
    pub(crate) fn stop_alarms(&mut self, line: usize, keeps: impl Fn(&Self, u16) -> bool) {
        for (timer, function) in Flat::<C>::TIMER_FUNCTIONS.iter().enumerate() {
            if function.owner != NONE && Flat::<C>::line_of(function.owner) == line && !keeps(self, function.owner) {
                self.alarms.all_mut()[timer] = Cell::BLANK;
            }
        }
    }

    /// Whether the family has a member, current or paused. `NONE` stands for the whole object.
    #[inline(always)]
    pub(crate) fn has_member_in(&self, family: u16) -> bool {
        family == NONE || self.members(Flat::<C>::line_of(family)).any(|_, id| StateId::__within(id, family))
    }

    /// That of a family whose members are all paused is frozen.
    #[inline(always)]
    pub(crate) fn is_alarm_live(&self, timer: usize) -> bool {
        let owner = Flat::<C>::TIMER_FUNCTIONS[timer].owner;
        !Flat::<C>::HAS_STACK || owner == NONE || self.is_in(owner)
    }

    #[inline(always)]
    pub(crate) fn count_alarms(&mut self, dt: f32) {
        for timer in 0..Flat::<C>::TIMER_FUNCTIONS.len() {
            if self.is_alarm_live(timer) {
                self.alarms.all_mut()[timer].count(dt);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn has_due_alarm(&self) -> bool {
        self.alarms.all().iter().any(|alarm| alarm.deadline().is_some())
    }

    pub(crate) fn running_alarms(&self) -> impl Iterator<Item = (&'static str, &Alarm)> + Clone {
        let names = Flat::<C>::TIMER_FUNCTIONS.iter().map(|function| function.name);
        names.zip(self.alarms.all()).filter(|(_, alarm)| alarm.mode != Mode::Stopped)
    }

    /// The line's current state then owns the switch.
    #[inline(always)]
    pub(crate) fn turn_off(&mut self, line: usize, switch: usize) {
        if let Some(line) = self.line_mut(line) {
            line.set_off(switch, true);
        }
    }

    /// A paused state keeps its own switches.
    #[inline(always)]
    pub(crate) fn turn_on(&mut self, switch: usize) {
        for line in 0..=Flat::<C>::REGIONS.len() {
            if self.live_id(line).is_some()
                && let Some(line) = self.line_mut(line)
            {
                line.set_off(switch, false);
            }
        }
    }

    /// Whether the current state of any line has turned the function off.
    #[inline(always)]
    pub(crate) fn is_off(&self, switch: usize) -> bool {
        let is_off_in = |line| self.live_id(line).is_some() && self.line(line).is_some_and(|it| it.is_off(switch));
        (0..=Flat::<C>::REGIONS.len()).any(is_off_in)
    }

    pub(crate) fn disabled(&self) -> impl Iterator<Item = &'static str> + Clone {
        Flat::<C>::SWITCHABLE.iter().enumerate().filter(|(switch, _)| self.is_off(*switch)).map(|(_, name)| *name)
    }
}
