//! How timers and sleeps count.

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
