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

/// Adds `dt` to a sum. If the sum has a remainder, the two together are as good as an `f64`.
#[inline(always)]
pub(crate) fn count(sum: &mut f32, remainder: Option<&mut f32>, dt: f32) {
    let Some(remainder) = remainder else { return *sum += counted(dt) };
    let exact = f64::from(*sum) + f64::from(*remainder) + f64::from(counted(dt));
    *sum = exact as f32;
    *remainder = fitting((exact - f64::from(*sum)) as f32, *sum);
}

/// Zero for what is too large to be the remainder of this sum, as it is once the sum has started again.
#[inline(always)]
pub(crate) fn fitting(remainder: f32, sum: f32) -> f32 {
    // Adding zero makes one of the two zeros.
    if remainder.abs() <= sum * f32::EPSILON && sum.is_finite() { remainder + 0.0 } else { 0.0 }
}
