//! `after`, timer functions and switches.

use crate::meta::catalog::NONE;
use crate::state::class::{Flat, State, Stateful};
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::clock::{Clock, Countdown};
use crate::storage::layout::{Layout, Line, TimerLayout};
use crate::storage::part::{Cell, Row};
use crate::storage::tree::Tree;
use crate::time::{Length, counted};

/// Counts `dt` toward the timers in the first `live` slots of a line.
#[inline(always)]
pub fn advance<C: Stateful>(object: &mut C, line: usize, live: usize, dt: f32) {
    let Some(Line { timers, .. }) = C::__state_mut(object).line_mut(line) else { return };
    for timer in &mut timers.all_mut()[..live] {
        *timer = Clock::at(timer.seconds() + counted(dt));
    }
}

/// What the timer has counted.
#[inline(always)]
pub fn timer<C: Stateful>(object: &C, line: usize, slot: usize) -> f64 {
    object.state().line(line).map_or(0.0, |line| line.timer(slot).elapsed)
}

/// Whether a timer that had counted this much was due already, and lost to another transition.
#[inline(always)]
pub fn was_due(time: f64, length: f32) -> bool {
    time > 0.0 && Length::new(length).is_over(time)
}

/// Whether the timer has run out. If so it counts from zero again.
#[inline(always)]
pub fn expires<C: Stateful>(object: &mut C, line: usize, slot: usize, length: f32) -> bool {
    let Some(line) = C::__state_mut(object).line_mut(line) else { return false };
    let over = Length::new(length).is_over(line.timer(slot).elapsed);
    if over {
        line.set_timer(slot, Countdown::FRESH);
    }
    over
}

/// What `start_timer!` becomes.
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
            state.alarms.all_mut()[timer].count(dt);
        }
    }
}

/// Whether the timer function is to run, as an update ends.
#[inline(always)]
pub fn rings<C: Stateful>(object: &mut C, timer: usize) -> bool {
    let state = C::__state_mut(object);
    let is_live = is_live(state, timer);
    let alarm = &mut state.alarms.all_mut()[timer];
    if !is_live {
        alarm.hold();
    }
    alarm.deadline().map(|_| alarm.ring()).is_some()
}

/// What `disable!` becomes in a block of this line.
#[inline(always)]
pub fn disable<C: Stateful>(object: &mut C, line: usize, switch: usize) {
    if let Some(line) = C::__state_mut(object).line_mut(line) {
        line.set_off(switch, true);
    }
}

/// What `enable!` becomes. A paused state keeps its own switches.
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
