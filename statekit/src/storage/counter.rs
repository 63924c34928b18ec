//! The counter of a `for` loop that waits.

use core::ops::{Range, RangeInclusive};

#[diagnostic::on_unimplemented(
    message = "a `for` loop that waits cannot count in `{Self}`",
    note = "give it a range of integers of up to 64 bits"
)]
pub trait Countable: Copy + Ord {
    fn to_bits(self) -> i64;
    fn from_bits(bits: i64) -> Self;
}

macro_rules! countable {
    ($($integer:ty),*) => {$(
        impl Countable for $integer {
            #[inline(always)]
            fn to_bits(self) -> i64 {
                self as i64
            }

            #[inline(always)]
            fn from_bits(bits: i64) -> Self {
                bits as Self
            }
        }
    )*};
}

countable!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

/// The bits of the narrowest signed integer that holds both bounds of a loop.
pub const fn width(start: i128, end: i128) -> u32 {
    let magnitude = (if start < 0 { !start } else { start }) | (if end < 0 { !end } else { end });
    match i128::BITS - magnitude.leading_zeros() {
        ..8 => 8,
        8..16 => 16,
        16..32 => 32,
        _ => 64,
    }
}

pub struct Width<const BITS: u32>;

pub trait Narrowest {
    type Integer: Countable;
}

macro_rules! widths {
    ($($integer:ty),*) => {$(
        impl Narrowest for Width<{ <$integer>::BITS }> {
            type Integer = $integer;
        }
    )*};
}

widths!(i8, i16, i32, i64);

/// The round that a loop is in, and its last one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Counter<T> {
    pub current: T,
    pub last: T,
}

impl<T: Countable> Counter<T> {
    #[inline(always)]
    pub fn below(Range { start, end }: Range<T>) -> Option<Self> {
        (start < end).then(|| Self { current: start, last: T::from_bits(end.to_bits().wrapping_sub(1)) })
    }

    #[inline(always)]
    pub fn through(range: RangeInclusive<T>) -> Option<Self> {
        let (current, last) = range.into_inner();
        (current <= last).then_some(Self { current, last })
    }

    #[inline(always)]
    pub fn following(self) -> Option<Self> {
        let current = T::from_bits(self.current.to_bits().wrapping_add(1));
        (self.current < self.last).then_some(Self { current, ..self })
    }

    /// The macro does not know the loop's type, so a frame holds the counter in one that is wide enough.
    #[inline(always)]
    pub fn cast<U: Countable>(self) -> Counter<U> {
        Counter { current: U::from_bits(self.current.to_bits()), last: U::from_bits(self.last.to_bits()) }
    }
}
