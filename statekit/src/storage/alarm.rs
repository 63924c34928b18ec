//! What a `#[timer]` function has counted.

use super::clock::Clock;
use super::part::Cell;
use crate::time::{Deadline, Length, counted};

/// How often a repeating timer runs in one update, at most.
const MAX_ROUNDS: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mode {
    Stopped,
    Once,
    Repeating,
}

#[derive(Clone, Copy, PartialEq, Hash, Debug)]
pub struct Alarm {
    pub(crate) mode: Mode,
    pub(crate) elapsed: Clock,
    pub(crate) length: Length,
    /// Set as an update begins, so that a timer which is started later in it waits for the next.
    is_due: bool,
}

impl Cell for Alarm {
    const BLANK: Self = Self { mode: Mode::Stopped, elapsed: Clock::BLANK, length: Length::UNKNOWN, is_due: false };
}

impl Alarm {
    #[inline]
    pub(crate) fn new(mode: Mode, length: f32) -> Self {
        Self { mode, length: Length::new(length), ..Self::BLANK }
    }

    #[inline]
    pub(crate) fn left(&self) -> Option<f32> {
        (self.mode != Mode::Stopped).then(|| (self.length.seconds() - self.elapsed.seconds()).max(0.0) as f32)
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, dt: f32) {
        if self.mode != Mode::Stopped {
            self.elapsed = Clock::at(self.elapsed.seconds() + counted(dt));
            if self.length.is_over(self.elapsed.seconds()) {
                self.fall_due(dt);
            }
        }
    }

    #[cold]
    fn fall_due(&mut self, dt: f32) {
        self.is_due = self.length.ends(self.elapsed.seconds(), dt);
        if self.is_due && self.mode == Mode::Repeating {
            self.limit_rounds();
        }
    }

    /// Drops the rounds beyond the limit, but not the beat.
    fn limit_rounds(&mut self) {
        let round = self.length.seconds();
        let most = MAX_ROUNDS * round;
        if round > 0.0 && self.elapsed.seconds() > most {
            let begun = self.elapsed.seconds() % round;
            let is_whole = begun.is_nan() || self.length.is_over(begun);
            self.elapsed = Clock::at(if is_whole { most } else { most + begun });
        }
    }

    /// That of the round which is to run next in this update.
    #[inline]
    pub(crate) fn deadline(&self) -> Option<Deadline> {
        self.is_due.then(|| self.length.deadline(self.elapsed.seconds()))
    }

    /// Its function is about to run. It stops, or counts on toward its next round.
    #[inline]
    pub(crate) fn ring(&mut self) {
        if self.mode == Mode::Once {
            *self = Self::BLANK;
            return;
        }
        let takes_time = self.length.seconds() > 0.0;
        let rest = if takes_time { self.length.overshoot(self.elapsed.seconds()) } else { 0.0 };
        self.elapsed = Clock::at(rest);
        self.is_due = takes_time && self.length.is_over(rest);
    }

    /// The update is over. What is still due is of a paused family, and waits until that runs again.
    #[inline]
    pub(crate) fn hold(&mut self) {
        self.is_due = false;
    }
}
