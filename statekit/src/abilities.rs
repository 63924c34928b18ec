//! The traits that a class's `State` has, as bounds on the class.
//!
//! A bound on the flat enum would do the same, but the compiler would name that enum when the bound is not met. A
//! closed class has each of these if its data does, so the error names the data.

use crate::Stateful;
use crate::layout::{DebugData, Initial};
#[cfg(feature = "serde")]
use crate::serial::{LoadData, SaveData};

pub trait InitialDataHasDefault: Stateful<__Layout: Initial> {}
pub trait DataIsClone: Stateful<__Layout: Clone> {}
pub trait DataIsDebug: Stateful<__Layout: DebugData> {}
pub trait DataIsPartialEq: Stateful<__Layout: PartialEq> {}
pub trait DataIsEq: Stateful<__Layout: Eq> {}
#[cfg(feature = "serde")]
pub trait DataIsSerialize: Stateful<__Layout: SaveData> {}
#[cfg(feature = "serde")]
pub trait DataIsDeserialize<'de>: Stateful<__Layout: LoadData<'de>> {}

/// What an open class asks in the place of its data, which it does not know. Generated code cannot carry these
/// messages itself: under `no_implicit_prelude` there is no `diagnostic`.
macro_rules! promises {
    ($($Name:ident$(<$de:lifetime>)?: $bound:path, $message:literal;)*) => {$(
        #[diagnostic::on_unimplemented(
            message = $message,
            note = "in an open class, promise it with `derive(…)` in `#[states]`; all state data must then have it"
        )]
        pub trait $Name$(<$de>)?: Stateful<__Layout: $bound> {}

        #[diagnostic::do_not_recommend]
        impl<$($de,)? C: Stateful<__Layout: $bound>> $Name$(<$de>)? for C {}
    )*};
}

promises! {
    PromisesClone: Clone, "the state of `{Self}` is not `Clone`";
    PromisesDebug: DebugData, "the state of `{Self}` is not `Debug`";
    PromisesPartialEq: PartialEq, "the state of `{Self}` is not `PartialEq`";
    PromisesEq: Eq, "the state of `{Self}` is not `Eq`";
}

#[cfg(feature = "serde")]
promises! {
    PromisesSerialize: SaveData, "the state of `{Self}` is not `Serialize`";
    PromisesDeserialize<'de>: LoadData<'de>, "the state of `{Self}` is not `Deserialize`";
}
