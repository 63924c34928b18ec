//! `after`, timer functions and switches.

use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::state::class::{Flat, State, Stateful};
use crate::state::timers::set_bit;
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::layout::Layout;
use crate::storage::part::{Cell, Row};
use crate::time::{count, is_over};

/// Counts `dt` toward the timers in the first `live` slots.
#[inline(always)]
pub fn advance<C: Stateful>(object: &mut C, live: usize, dt: f32) {
    let State { timers, remainders, .. } = C::__state_mut(object);
    for (slot, timer) in timers.all_mut()[..live].iter_mut().enumerate() {
        count(timer, remainders.all_mut().get_mut(slot), dt);
    }
}

/// What the timer has counted.
#[inline(always)]
pub fn timer<C: Stateful>(object: &C, slot: usize) -> f32 {
    object.state().timers.all()[slot]
}

/// Whether a timer that had counted this much was due already, and lost to another transition.
#[inline(always)]
pub fn was_due(time: f32, length: f32) -> bool {
    time > 0.0 && is_over(time, length)
}

/// Whether the timer has run out. If so it counts from zero again.
#[inline(always)]
pub fn expires<C: Stateful>(object: &mut C, slot: usize, length: f32) -> bool {
    let timer = &mut C::__state_mut(object).timers.all_mut()[slot];
    let over = is_over(*timer, length);
    if over {
        *timer = 0.0;
        C::__state_mut(object).trim_remainders();
    }
    over
}

/// What `start_timer!` becomes.
#[inline]
pub fn start_timer<C: Stateful>(object: &mut C, timer: usize, length: f32, repeats: bool) {
    let (state, owner) = (C::__state_mut(object), Flat::<C>::TIMER_FUNCTIONS[timer].owner);
    if owner == NONE || StateId::__within(state.id(), owner) {
        state.alarms.all_mut()[timer] = Alarm::new(if repeats { Mode::Repeating } else { Mode::Once }, length);
        state.trim_remainders();
    }
}

#[inline]
pub fn stop_timer<C: Stateful>(object: &mut C, timer: usize) {
    C::__state_mut(object).alarms.all_mut()[timer] = Cell::BLANK;
    C::__state_mut(object).trim_remainders();
}

#[inline]
pub fn time_left<C: Stateful>(object: &C, timer: usize) -> Option<f32> {
    object.state().alarms.all()[timer].left()
}

/// Counts `dt` toward every timer function, as an update begins.
#[inline(always)]
pub fn count_timers<C: Stateful>(object: &mut C, dt: f32) {
    let State { timers, alarms, remainders, .. } = C::__state_mut(object);
    for (place, alarm) in (timers.all().len()..).zip(alarms.all_mut()) {
        alarm.count(remainders.all_mut().get_mut(place), dt);
    }
}

/// Whether the timer function is to run, as an update ends.
#[inline(always)]
pub fn rings<C: Stateful>(object: &mut C, timer: usize) -> bool {
    let rings = C::__state_mut(object).alarms.all_mut()[timer].rings();
    if rings {
        C::__state_mut(object).trim_remainders();
    }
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
