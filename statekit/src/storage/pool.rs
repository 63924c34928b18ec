//! The locals of a script that has many, while it runs.
//!
//! Such a script has one frame for all its waits, its *pool*. A piece of the script takes out only the locals that it
//! uses, so its code does not grow with the number of the others. A set of locals is a bit for each.

use core::mem;
use core::ops::{Deref, DerefMut};

/// A frame with an `Option` for each local, in the order of declaration.
pub trait Pool {
    const EMPTY: Self;
    /// Drops these locals, last first.
    fn release(&mut self, locals: u128);
}

pub struct Pooled<F> {
    pub frame: F,
    /// The locals that the next piece needs, once the present one is on its way there.
    handed_on: u128,
}

impl<F: Pool> Pooled<F> {
    pub const EMPTY: Self = Self { frame: F::EMPTY, handed_on: 0 };

    #[inline]
    pub fn fill(&mut self, frame: F, wanted: u128) {
        self.frame = frame;
        self.frame.release(!wanted);
    }

    #[inline]
    pub fn take(&mut self) -> F {
        mem::replace(&mut self.frame, F::EMPTY)
    }

    #[inline]
    pub fn hand_on(&mut self, locals: u128) {
        self.handed_on = locals;
    }

    #[inline]
    pub fn scope_from(&mut self, first: u32) -> Scope<'_, F> {
        self.handed_on = 0;
        Scope { pooled: self, locals: u128::MAX.checked_shl(first).unwrap_or(0) }
    }
}

/// Stands among a piece's variables for the locals that have stayed in the pool, and so drops them in their turn.
pub struct Scope<'a, F: Pool> {
    pooled: &'a mut Pooled<F>,
    locals: u128,
}

impl<F: Pool> Drop for Scope<'_, F> {
    #[inline]
    fn drop(&mut self) {
        self.pooled.frame.release(self.locals & !self.pooled.handed_on);
    }
}

impl<F: Pool> Deref for Scope<'_, F> {
    type Target = Pooled<F>;

    #[inline]
    fn deref(&self) -> &Pooled<F> {
        self.pooled
    }
}

impl<F: Pool> DerefMut for Scope<'_, F> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Pooled<F> {
        self.pooled
    }
}
