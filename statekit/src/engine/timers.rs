//! `after`, timer functions and switches.

use crate::meta::catalog::NONE;
use crate::state::class::{Flat, State, Stateful};
use crate::state::timers::set_bit;
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::layout::{Layout, Line};
use crate::storage::part::{Cell, Row};
use crate::storage::tree::Tree;
use crate::time::{count, is_over};

/// Counts `dt` toward the timers in the first `live` slots of a line.
#[inline(always)]
pub fn advance<C: Stateful>(object: &mut C, line: usize, live: usize, dt: f32) {
    let Some(Line { timers, remainders, .. }) = C::__state_mut(object).line_mut(line) else { return };
    for (slot, timer) in timers.all_mut()[..live].iter_mut().enumerate() {
        count(timer, remainders.all_mut().get_mut(slot), dt);
    }
}

/// What the timer has counted.
#[inline(always)]
pub fn timer<C: Stateful>(object: &C, line: usize, slot: usize) -> f32 {
    object.state().line(line).map_or(0.0, |line| line.timer(slot).0)
}

/// Whether a timer that had counted this much was due already, and lost to another transition.
#[inline(always)]
pub fn was_due(time: f32, length: f32) -> bool {
    time > 0.0 && is_over(time, length)
}

/// Whether the timer has run out. If so it counts from zero again.
#[inline(always)]
pub fn expires<C: Stateful>(object: &mut C, line: usize, slot: usize, length: f32) -> bool {
    let Some(line) = C::__state_mut(object).line_mut(line) else { return false };
    let over = is_over(line.timer(slot).0, length);
    if over {
        line.set_timer(slot, (0.0, 0.0));
    }
    over
}

/// What `start_timer!` becomes.
#[inline]
pub fn start_timer<C: Stateful>(object: &mut C, timer: usize, length: f32, repeats: bool) {
    let state = C::__state_mut(object);
    if state.has_member_in(Flat::<C>::TIMER_FUNCTIONS[timer].owner) {
        state.set_alarm(timer, Alarm::new(if repeats { Mode::Repeating } else { Mode::Once }, length));
    }
}

#[inline]
pub fn stop_timer<C: Stateful>(object: &mut C, timer: usize) {
    C::__state_mut(object).set_alarm(timer, Cell::BLANK);
}

#[inline]
pub fn time_left<C: Stateful>(object: &C, timer: usize) -> Option<f32> {
    object.state().alarms.all()[timer].left()
}

/// That of a family whose members are all paused is frozen.
#[inline(always)]
fn is_live<C: Stateful>(state: &State<C>, timer: usize) -> bool {
    let owner = Flat::<C>::TIMER_FUNCTIONS[timer].owner;
    !Flat::<C>::HAS_STACK || owner == NONE || state.is_in(owner)
}

/// Counts `dt` toward every timer function, as an update begins.
#[inline(always)]
pub fn count_timers<C: Stateful>(object: &mut C, dt: f32) {
    let state = C::__state_mut(object);
    for timer in 0..Flat::<C>::TIMER_FUNCTIONS.len() {
        if is_live(state, timer) {
            state.alarms.all_mut()[timer].count(state.alarm_remainders.all_mut().get_mut(timer), dt);
        }
    }
}

/// Whether the timer function is to run, as an update ends.
#[inline(always)]
pub fn rings<C: Stateful>(object: &mut C, timer: usize) -> bool {
    let state = C::__state_mut(object);
    let mut alarm = state.alarms.all()[timer];
    let rings = alarm.rings(is_live(state, timer));
    state.set_alarm(timer, alarm);
    rings
}

/// What `disable!` and `enable!` become.
#[inline(always)]
pub fn set_off<C: Stateful>(object: &mut C, switch: usize, is_off: bool) {
    set_bit(C::__state_mut(object).switches.all_mut(), switch, is_off);
}

#[inline(always)]
pub fn is_off<C: Stateful>(object: &C, switch: usize) -> bool {
    object.state().is_off(switch)
}
