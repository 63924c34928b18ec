//! Finds out whether a field that a script hands out mutably is the `State`. Only the derive knows its name.
//!
//! The methods for a `State` or its wrapper win where they apply. For any other field those of [`Other`] do, and cost nothing.

use core::marker::PhantomData;
use core::ops::Deref;

use super::run::Run;
use crate::state::class::{State, Stateful};
#[cfg(feature = "host")]
use crate::state::wrapper::StateWrapper;

pub struct Field<T: ?Sized>(PhantomData<T>);

pub struct Other;

impl Run {
    /// The closure only names the field, and is never called.
    #[inline(always)]
    pub fn field<'a, T: ?Sized + 'a>(&self, _: impl FnOnce() -> &'a T) -> Field<T> {
        Field(PhantomData)
    }
}

/// The field is the `State`, or one like it.
pub struct Proof;

impl<C: Stateful> Field<State<C>> {
    #[inline(always)]
    pub fn is_state(&self) -> bool {
        true
    }

    #[inline(always)]
    pub fn proof(&self) -> Proof {
        Proof
    }

    #[inline(always)]
    pub fn has_ended(&self, _: Proof, run: &Run, field: &State<C>) -> bool {
        run.ended_in(field)
    }
}

#[cfg(feature = "host")]
impl<W: StateWrapper> Field<W> {
    #[inline(always)]
    pub fn is_state(&self) -> bool {
        true
    }

    #[inline(always)]
    pub fn proof(&self) -> Proof {
        Proof
    }

    #[inline(always)]
    pub fn has_ended(&self, _: Proof, run: &Run, field: &W) -> bool {
        run.ended_in(W::state(field))
    }
}

impl<T: ?Sized> Deref for Field<T> {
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

    /// The compiler checks no borrow after a call that never returns. So the test of another field, which follows
    /// this call, compiles even while a local holds that field.
    pub fn proof(&self) -> ! {
        unreachable!("a script tests only a field that is the `State`")
    }

    pub fn has_ended<T: ?Sized>(&self, _: Proof, _: &Run, _: &T) -> bool {
        false
    }
}
