//! What the macros for timer functions and switches become.

use crate::state::class::Stateful;
use crate::storage::alarm::Mode;

#[inline]
pub fn start_timer<C: Stateful>(object: &mut C, timer: usize, length: f32, repeats: bool) {
    C::__state_mut(object).set_alarm(timer, if repeats { Mode::Repeating } else { Mode::Once }, length);
}

#[inline]
pub fn stop_timer<C: Stateful>(object: &mut C, timer: usize) {
    C::__state_mut(object).stop_alarm(timer);
}

#[inline]
pub fn time_left<C: Stateful>(object: &C, timer: usize) -> Option<f32> {
    object.state().alarm_left(timer)
}

/// In a block of this line.
#[inline(always)]
pub fn disable<C: Stateful>(object: &mut C, line: usize, switch: usize) {
    C::__state_mut(object).turn_off(line, switch);
}

#[inline(always)]
pub fn enable<C: Stateful>(object: &mut C, switch: usize) {
    C::__state_mut(object).turn_on(switch);
}

#[inline(always)]
pub fn is_off<C: Stateful>(object: &C, switch: usize) -> bool {
    object.state().is_off(switch)
}
