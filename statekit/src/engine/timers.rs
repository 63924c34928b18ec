//! What the macros for timer functions and switches become.

use crate::state::class::{Flat, Stateful};
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::layout::{Layout, TimerLayout};
use crate::storage::part::{Cell, Row};

#[inline]
pub fn start_timer<C: Stateful>(object: &mut C, timer: usize, length: f32, repeats: bool) {
    let state = C::__state_mut(object);
    if state.has_member_in(Flat::<C>::TIMER_FUNCTIONS[timer].owner) {
        state.alarms.all_mut()[timer] = Alarm::new(if repeats { Mode::Repeating } else { Mode::Once }, length);
    }
}

#[inline]
pub fn stop_timer<C: Stateful>(object: &mut C, timer: usize) {
    C::__state_mut(object).alarms.all_mut()[timer] = Cell::BLANK;
}

#[inline]
pub fn time_left<C: Stateful>(object: &C, timer: usize) -> Option<f32> {
    object.state().alarms.all()[timer].left()
}

/// In a block of this line, whose current state then owns the switch.
#[inline(always)]
pub fn disable<C: Stateful>(object: &mut C, line: usize, switch: usize) {
    if let Some(line) = C::__state_mut(object).line_mut(line) {
        line.set_off(switch, true);
    }
}

/// A paused state keeps its own switches.
#[inline(always)]
pub fn enable<C: Stateful>(object: &mut C, switch: usize) {
    let state = C::__state_mut(object);
    for line in 0..=Flat::<C>::REGIONS.len() {
        if state.live_id(line).is_some()
            && let Some(line) = state.line_mut(line)
        {
            line.set_off(switch, false);
        }
    }
}

#[inline(always)]
pub fn is_off<C: Stateful>(object: &C, switch: usize) -> bool {
    object.state().is_off(switch)
}
