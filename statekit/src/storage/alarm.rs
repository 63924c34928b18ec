//! What a `#[timer]` function has counted.

use core::hash::{Hash, Hasher};

use super::part::Cell;
use crate::time::{count, counted, is_over};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mode {
    Stopped,
    Once,
    Repeating,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Alarm {
    pub(crate) mode: Mode,
    pub(crate) elapsed: f32,
    pub(crate) length: f32,
    /// Set as an update begins, so that a timer which is started later in it waits for the next.
    is_due: bool,
}

impl Cell for Alarm {
    const BLANK: Self = Self { mode: Mode::Stopped, elapsed: 0.0, length: 0.0, is_due: false };
}

impl Alarm {
    #[inline]
    pub(crate) fn new(mode: Mode, length: f32) -> Self {
        Self { mode, length: counted(length).min(f32::MAX), ..Self::BLANK }
    }

    #[inline]
    pub(crate) fn left(&self) -> Option<f32> {
        (self.mode != Mode::Stopped).then(|| counted(self.length - self.elapsed))
    }

    #[inline]
    pub(crate) fn count(&mut self, remainder: Option<&mut f32>, dt: f32) {
        if self.mode != Mode::Stopped {
            count(&mut self.elapsed, remainder, dt);
            self.is_due = is_over(self.elapsed, self.length);
        }
    }

    /// Whether its function is to run now. If so it stops, or counts on toward its next round.
    #[inline]
    pub(crate) fn rings(&mut self, is_live: bool) -> bool {
        if !core::mem::take(&mut self.is_due) || !is_live {
            return false;
        }
        // The rounds that a long frame has skipped are lost, but not the beat.
        let elapsed = counted(counted(self.elapsed - self.length) % self.length);
        *self = if self.mode == Mode::Repeating { Self { elapsed, ..*self } } else { Self::BLANK };
        true
    }
}

impl Hash for Alarm {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.mode, self.elapsed.to_bits(), self.length.to_bits()).hash(hasher);
    }
}
