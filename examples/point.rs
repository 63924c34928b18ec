//! Just enough geometry for a flat world.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A place or a step, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// A step of one metre in the same direction, or no step if there is no direction.
    pub fn unit(self) -> Self {
        if self.length() > 0.0 { self * self.length().recip() } else { self }
    }

    /// The nearest point in a room that reaches from the origin to `corner`.
    pub fn inside(self, corner: Self) -> Self {
        Self::new(self.x.clamp(0.0, corner.x), self.y.clamp(0.0, corner.y))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
