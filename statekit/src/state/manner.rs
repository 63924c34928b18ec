//! Targets that change what a transition leaves.

use super::class::{Id, Inbox, Stateful};
use super::target::Target;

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

macro_rules! manners {
    ($($Manner:ident: $stays:literal, $reenters:literal;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C: Stateful, T: Target<C>> Target<C> for $Manner<T> {
            const __KEY: u16 = T::__KEY;
            const __STAYS: bool = $stays || T::__STAYS;
            const __REENTERS: bool = $reenters || T::__REENTERS;

            #[inline(always)]
            fn __named(Self(target): &Self) -> u16 {
                T::__named(target)
            }

            #[inline(always)]
            #[track_caller]
            fn __aim(Self(target): Self, inbox: &mut Inbox<C>) -> (Id<C>, u16) {
                T::__aim(target, inbox)
            }
        }
    )*};
}

manners! {
    Stay: true, false;
    Reenter: false, true;
}
