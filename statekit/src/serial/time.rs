//! A time is saved as the nearest `f32` and what that leaves out, which every format gives back exactly.

use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, Unexpected};

use super::form::TimerField;
use super::record::{ReadFields, WriteFields, Writer};
use crate::storage::part::Cell;
use crate::time::Length;

/// What a timer or a wait has counted, and its length if that is not a constant.
#[derive(Clone, Copy, PartialEq)]
pub struct SavedTime {
    pub elapsed: Option<f32>,
    pub remainder: Option<f32>,
    pub length: Option<f32>,
    pub repeats: bool,
}

impl Cell for SavedTime {
    const BLANK: Self = Self { elapsed: None, remainder: None, length: None, repeats: false };
}

impl SavedTime {
    pub fn new(elapsed: f64, length: Option<f32>) -> Self {
        let nearest = (elapsed as f32).min(f32::MAX);
        let remainder = if nearest < f32::MAX { (elapsed - f64::from(nearest)) as f32 } else { 0.0 };
        let [elapsed, remainder] = [nearest, remainder].map(|part| (part != 0.0).then_some(part));
        Self { elapsed, remainder, length, repeats: false }
    }

    /// A remainder that is too large to be this time's is left out.
    pub fn elapsed(self) -> f64 {
        let time = self.elapsed.unwrap_or(0.0);
        let remainder = self.remainder.filter(|&it| it != 0.0 && it.abs() <= time * f32::EPSILON);
        // Adding zero also makes one of the two zeros.
        f64::from(time) + f64::from(remainder.unwrap_or(0.0))
    }

    pub fn length(self) -> Length {
        self.length.map_or(Length::UNKNOWN, Length::new)
    }
}

impl WriteFields for SavedTime {
    fn write<W: Writer>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.field(TimerField::Elapsed, self.elapsed)?;
        writer.field(TimerField::Remainder, self.remainder)?;
        writer.field(TimerField::Length, self.length)?;
        writer.field(TimerField::Repeats, self.repeats.then_some(true))
    }
}

impl<'de> ReadFields<'de> for SavedTime {
    type Field = TimerField;

    fn read<D: Deserializer<'de>>(&mut self, field: TimerField, deserializer: D) -> Result<(), D::Error> {
        match field {
            TimerField::Elapsed => self.elapsed = Some(read_seconds(deserializer)?),
            // Rounding can leave out less than nothing.
            TimerField::Remainder => self.remainder = Some(f32::deserialize(deserializer)?),
            TimerField::Length => self.length = Some(read_seconds(deserializer)?),
            TimerField::Repeats => self.repeats = bool::deserialize(deserializer)?,
        }
        Ok(())
    }

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map with the seconds that have `elapsed`")
    }
}

pub fn read_seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    match f32::deserialize(deserializer)? {
        time @ 0.0..=f32::MAX => Ok(time),
        time => Err(Error::invalid_value(Unexpected::Float(time.into()), &"a finite time that is not negative")),
    }
}
