//! How timers and sleeps count.

use crate::Stateful;
use crate::layout::Timers;

/// Sums of `f32` fall a little short: without this, six ticks at 60 Hz would not make 0.1 s.
const FORGIVING: f32 = 0.9999;

/// Zero for a negative time and for NaN.
#[inline(always)]
pub(crate) fn counted(time: f32) -> f32 {
    if time > 0.0 { time } else { 0.0 }
}

/// A NaN length is over at once, like a negative one.
#[inline(always)]
pub(crate) fn is_over(elapsed: f32, length: f32) -> bool {
    elapsed >= counted(length) * FORGIVING
}

/// Counts `dt` toward the timers in the first `live` slots.
#[inline(always)]
pub fn advance<C: Stateful>(object: &mut C, live: usize, dt: f32) {
    for timer in &mut C::__state_mut(object).timers.all_mut()[..live] {
        *timer += counted(dt);
    }
}

/// Whether the timer has run out. If so it counts from zero again.
#[inline(always)]
pub fn expires<C: Stateful>(object: &mut C, slot: usize, length: f32) -> bool {
    let timer = &mut C::__state_mut(object).timers.all_mut()[slot];
    let over = is_over(*timer, length);
    if over {
        *timer = 0.0;
    }
    over
}
