//! Finds out whether a field that a script assigns to, or lends, is the `State`. Only the derive knows its name.
//!
//! The methods for a `State` or its wrapper win where they apply. For any other field those of [`Other`] do, and cost nothing.

use core::ops::Deref;

use super::run::Run;
use crate::state::class::{State, Stateful};
#[cfg(feature = "host")]
use crate::state::wrapper::StateWrapper;

pub struct Field<'a, T: ?Sized>(&'a T);

pub struct Other;

impl Run {
    #[inline(always)]
    pub fn field<'a, T: ?Sized>(&self, field: &'a T) -> Field<'a, T> {
        Field(field)
    }
}

impl<C: Stateful> Field<'_, State<C>> {
    #[inline(always)]
    pub fn is_state(&self) -> bool {
        true
    }

    #[inline(always)]
    pub fn has_ended(&self, run: &Run) -> bool {
        run.ended_in(self.0)
    }
}

#[cfg(feature = "host")]
impl<W: StateWrapper> Field<'_, W> {
    #[inline(always)]
    pub fn is_state(&self) -> bool {
        true
    }

    #[inline(always)]
    pub fn has_ended(&self, run: &Run) -> bool {
        run.ended_in(W::state(self.0))
    }
}

impl<T: ?Sized> Deref for Field<'_, T> {
    type Target = Other;

    #[inline(always)]
    fn deref(&self) -> &Other {
        &Other
    }
}

impl Other {
    #[inline(always)]
    pub fn is_state(&self) -> bool {
        false
    }

    #[inline(always)]
    pub fn has_ended(&self, _: &Run) -> bool {
        false
    }
}
