//! How timers and sleeps count. Ticks and lengths are `f32`, and their sums `f64`.

use core::hash::{Hash, Hasher};

/// A tick is rounded to an `f32`: without this, six at 60 Hz might not make 0.1 s.
const FORGIVING: f64 = 0.9999;

/// The share of their lengths by which two deadlines may differ and still be one. Three rounds of 0.1 are not quite 0.3.
const TIE: f64 = 1e-6;

/// How many more turns code may get in one update, to go through the waits that fell due before it is ended.
pub(crate) const MAX_CATCH_UPS: usize = 1000;

/// Zero for a negative time and for NaN.
#[inline(always)]
pub(crate) fn counted(time: f32) -> f64 {
    f64::from(if time > 0.0 { time } else { 0.0 })
}

/// The seconds that a wait or a timer lasts: finite, and not negative.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Length(f32);

impl Length {
    /// It has yet to be evaluated. Any time is past it, so the usual update need not test for it.
    pub(crate) const UNKNOWN: Self = Self(-1.0);

    /// A negative or NaN length is zero.
    #[inline(always)]
    pub(crate) fn new(seconds: f32) -> Self {
        Self(if seconds > 0.0 { seconds.min(f32::MAX) } else { 0.0 })
    }

    #[inline(always)]
    pub(crate) fn known(self) -> Option<f32> {
        (self.0 >= 0.0).then_some(self.0)
    }

    #[inline(always)]
    pub(crate) fn seconds(self) -> f64 {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn is_over(self, elapsed: f64) -> bool {
        elapsed >= self.seconds() * FORGIVING
    }

    /// While the game stands still, nothing that takes time ends.
    #[inline(always)]
    pub(crate) fn ends(self, elapsed: f64, dt: f32) -> bool {
        let can_end = dt > 0.0 || self.0 <= 0.0;
        elapsed >= if can_end { self.seconds() * FORGIVING } else { f64::INFINITY }
    }

    /// By how much `elapsed` is past it.
    #[inline(always)]
    pub(crate) fn overshoot(self, elapsed: f64) -> f64 {
        let over = elapsed - self.seconds();
        if over > 0.0 { over } else { 0.0 }
    }

    #[inline(always)]
    pub(crate) fn deadline(self, elapsed: f64) -> Deadline {
        Deadline { ago: elapsed - self.seconds(), length: self }
    }

    /// `Some` if a wait that has begun with `left` seconds of an update to go is over by the end of that.
    #[inline]
    pub(crate) fn further_deadline(self, left: f64) -> Option<Deadline> {
        (self.0 > 0.0 && self.is_over(left)).then(|| self.deadline(left))
    }
}

impl Hash for Length {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.to_bits().hash(hasher);
    }
}

/// The moment at which something fell due, counted back from the end of the present update.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    ago: f64,
    length: Length,
}

impl Deadline {
    /// Of those that tie, the first.
    #[inline]
    pub fn earliest<T>(all: impl Iterator<Item = (Self, T)>) -> Option<(Self, T)> {
        all.reduce(|first, next| if next.0.is_before(first.0) { next } else { first })
    }

    #[inline]
    pub fn is_before(self, other: Self) -> bool {
        self.ago - other.ago > TIE * self.length.seconds().max(other.length.seconds())
    }
}
