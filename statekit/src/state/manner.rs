//! Targets that change what a transition leaves.

use super::class::{Id, Stateful};
use super::target::{Supplies, Target};
use crate::storage::manner::Manner;

/// A target that makes no transition if its state is current already, like UnrealScript's `GotoState`.
///
/// No hook runs then, the state's data and timers stay, and its code restarts only if the target names a label.
#[inline(always)]
pub const fn stay<T>(target: T) -> Stay<T> {
    Stay(target)
}

/// A target that leaves the family that it names and enters it again, even from inside.
#[inline(always)]
pub const fn reenter<T>(target: T) -> Reenter<T> {
    Reenter(target)
}

/// What [`stay`] gives.
#[derive(Clone, Copy, Debug)]
#[must_use = "pass it to `goto`"]
pub struct Stay<T>(T);

/// What [`reenter`] gives.
#[derive(Clone, Copy, Debug)]
#[must_use = "pass it to `goto`"]
pub struct Reenter<T>(T);

/// The target of a `goto` in a block of the region with this line.
#[doc(hidden)]
pub struct WrittenIn<T, const LINE: u8>(T);

#[doc(hidden)]
#[inline(always)]
pub const fn written_in<const LINE: u8, T>(target: T) -> WrittenIn<T, LINE> {
    WrittenIn(target)
}

macro_rules! manners {
    ($($Wrapper:ident $(<$LINE:ident>)?: $manner:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C: Stateful, T: Target<C> $(, const $LINE: u8)?> Target<C> for $Wrapper<T $(, $LINE)?> {
            const __KEY: u16 = T::__KEY;
            const __MANNER: Manner = T::__MANNER.and($manner);

            #[inline(always)]
            fn __named(Self(target): &Self) -> u16 {
                T::__named(target)
            }

            #[inline(always)]
            #[track_caller]
            fn __aim(Self(target): Self, supplies: &mut Supplies<C>) -> (Id<C>, u16) {
                T::__aim(target, supplies)
            }
        }
    )*};
}

manners! {
    Stay: Manner::STAYS;
    Reenter: Manner::REENTERS;
    WrittenIn<LINE>: Manner::written_in(LINE);
}
