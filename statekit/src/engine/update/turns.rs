//! The order in which the lines are asked for their automatic transitions.

use crate::meta::catalog::NONE;
use crate::storage::layout::Layout;
use crate::storage::tree::Tree;

/// A set of lines.
#[derive(Clone, Copy, PartialEq)]
pub struct Lines(u32);

impl Lines {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn only(line: usize) -> Self {
        Self(1 << line)
    }

    /// Those of the class's lines that pass the test.
    #[inline]
    pub fn matching<L: Layout>(test: impl Fn(usize) -> bool) -> Self {
        (0..=L::REGIONS.len()).filter(|&line| test(line)).map(Self::only).fold(Self::NONE, Self::with)
    }

    /// Those with a state that has an `after`.
    pub const fn with_afters<L: Layout>() -> Self {
        let (mut lines, mut rest) = (Self::NONE, L::AFTERS);
        while let [after, later @ ..] = rest {
            (lines, rest) = (lines.with_home::<L>(after.candidate.home), later);
        }
        lines
    }

    /// Those, and those with a state that has a condition.
    const fn with_candidates<L: Layout>() -> Self {
        let (mut lines, mut rest) = (Self::with_afters::<L>(), L::CONDITIONS);
        while let [condition, later @ ..] = rest {
            (lines, rest) = (lines.with_home::<L>(condition.candidate.home), later);
        }
        lines
    }

    const fn with_home<L: Layout>(self, home: u16) -> Self {
        if home == NONE { self } else { Self(self.0 | 1 << if L::HAS_REGIONS { L::LINES[home as usize] } else { 0 }) }
    }

    /// The line, and each that it lies under.
    fn around<L: Layout>(line: usize) -> Self {
        Self::matching::<L>(|above| above == line || line > 0 && L::branch(line, above).is_some())
    }

    #[inline(always)]
    pub fn has(self, line: usize) -> bool {
        self.0 & 1 << line != 0
    }

    #[inline(always)]
    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline(always)]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

pub enum Turn {
    Taken,
    /// Its `after` is due, but one on this other line fell due earlier.
    WaitsFor(usize),
}

/// Gives each line a turn, regions before their hosts. `take` also gets the lines that have yet to have theirs.
///
/// The hosts of a line that waits are held back with it, unless the line that it waits for is or lies under them. So a
/// line's wait never lets a host overtake it that would not have anyway.
#[inline(always)]
pub fn take_turns<L: Layout>(mut take: impl FnMut(usize, Lines) -> Turn) {
    let mut unasked = const { Lines::with_candidates::<L>() };
    if const { Lines::with_candidates::<L>().0.count_ones() <= 1 } {
        if unasked != Lines::NONE {
            take(unasked.0.trailing_zeros() as usize, unasked);
        }
        return;
    }
    let mut held = Lines::NONE;
    while let Some(line) =
        L::AUTOMATIC_ORDER.iter().map(|&line| usize::from(line)).find(|&line| unasked.without(held).has(line))
    {
        match take(line, unasked) {
            Turn::Taken => {
                unasked = unasked.without(Lines::only(line));
                held = Lines::NONE;
            }
            Turn::WaitsFor(other) => {
                held = held.with(Lines::only(line)).with(Lines::around::<L>(line).without(Lines::around::<L>(other)));
            }
        }
    }
}
