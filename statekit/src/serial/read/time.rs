//! A time, whose parts are saved as entries of their own.

use crate::serial::keys::joined;
use crate::storage::part::Cell;
use crate::time::Length;

#[derive(Clone, Copy)]
pub enum TimePart {
    Elapsed,
    Remainder,
    Length,
}

#[derive(Clone, Copy, PartialEq)]
pub struct SavedTime {
    pub elapsed: Option<f32>,
    remainder: Option<f32>,
    length: Option<f32>,
}

impl Cell for SavedTime {
    const BLANK: Self = Self { elapsed: None, remainder: None, length: None };
}

impl SavedTime {
    pub fn part(&mut self, part: TimePart) -> &mut Option<f32> {
        match part {
            TimePart::Elapsed => &mut self.elapsed,
            TimePart::Remainder => &mut self.remainder,
            TimePart::Length => &mut self.length,
        }
    }

    pub fn elapsed(self) -> f64 {
        joined(self.elapsed.unwrap_or(0.0), self.remainder.unwrap_or(0.0))
    }

    pub fn length(self) -> Length {
        self.length.map_or(Length::UNKNOWN, Length::new)
    }
}
