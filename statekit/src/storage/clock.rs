//! The seconds that a timer or a wait has counted. They are never negative or NaN.

use core::hash::{Hash, Hasher};

use super::part::{Cell, Part};
use crate::time::Length;

/// Packed, or it would give a whole `State` the alignment of an `f64`.
#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(Rust, packed(4))]
pub struct Clock(f64);

impl Cell for Clock {
    const BLANK: Self = Self(0.0);
}

impl Part<f64> for Clock {
    const USED: bool = true;

    #[inline(always)]
    fn new(seconds: f64) -> Self {
        Self(seconds)
    }

    #[inline(always)]
    fn get(self) -> f64 {
        self.0
    }
}

impl Clock {
    #[inline(always)]
    pub(crate) fn seconds(self) -> f64 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn at(seconds: f64) -> Self {
        Self(seconds)
    }
}

impl Hash for Clock {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.seconds().to_bits().hash(hasher);
    }
}

/// For code whose waits all last four seconds or less. It counts steps of about a nanosecond.
#[derive(Clone, Copy)]
pub struct ShortClock(u32);

const STEPS_IN_A_SECOND: f64 = (1 << 30) as f64;

impl Part<f64> for ShortClock {
    const USED: bool = true;

    #[inline(always)]
    fn new(seconds: f64) -> Self {
        Self((seconds * STEPS_IN_A_SECOND + 0.5) as u32)
    }

    #[inline(always)]
    fn get(self) -> f64 {
        f64::from(self.0) / STEPS_IN_A_SECOND
    }
}

impl Cell for f64 {
    const BLANK: Self = 0.0;
}

impl Cell for Length {
    const BLANK: Self = Self::UNKNOWN;
}

/// What an `after` has counted, and its length if that is computed.
#[derive(Clone, Copy)]
pub(crate) struct Countdown {
    pub elapsed: f64,
    pub length: Length,
}

impl Countdown {
    pub const FRESH: Self = Self { elapsed: 0.0, length: Length::UNKNOWN };

    #[inline(always)]
    pub fn has_begun(self) -> bool {
        self.elapsed > 0.0 || self.length.known().is_some()
    }
}

/// What the `.within(…)` of a latent call has counted, and its length if that is computed.
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Limit {
    pub(crate) elapsed: Clock,
    pub(crate) length: Length,
}

impl Cell for Limit {
    const BLANK: Self = Self { elapsed: Clock::BLANK, length: Length::UNKNOWN };
}
