/// What wraps a target. It is one byte, so that a waiting request often fits in a `State`'s padding.
#[derive(Clone, Copy)]
pub struct Manner(u8);

impl Manner {
    pub const PLAIN: Self = Self(0);
    /// Nothing happens if the state is current already.
    pub(crate) const STAYS: Self = Self(1 << 7);
    /// The family that it names is left even from inside.
    pub(crate) const REENTERS: Self = Self(1 << 6);
    const LINE_BITS: u8 = (1 << 6) - 1;

    /// It is written in a block of this region.
    pub(crate) const fn written_in(line: u8) -> Self {
        Self(line)
    }

    /// As if it were written in that region, unless it is in one already.
    pub(crate) fn on_behalf_of(self, line: usize) -> Self {
        if self.line() == 0 { self.and(Self::written_in(line as u8)) } else { self }
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    /// The line of the block that it is written in, or else the main one.
    #[inline(always)]
    pub(crate) fn line(self) -> usize {
        (self.0 & Self::LINE_BITS) as usize
    }
}
