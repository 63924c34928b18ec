//! The traits that a class's `State` has, as bounds on the class.
//!
//! A bound on the flat enum would do the same, but the compiler would name that enum when the bound is not met. A
//! closed class has each of these if its data does, so the error names the data.

use super::class::Stateful;
use crate::storage::data::{CloneData, DebugData, EqData, HashData, Initial, PartialEqData};
#[cfg(feature = "serde")]
use crate::storage::stored::{LoadData, SaveData};

/// A class whose `State` is `Default`, because the data of its initial state is. Only the macro implements this.
pub trait InitialDataHasDefault: Stateful<__Layout: Initial> {}
/// A class whose `State` is `Clone`. Only the macro implements this.
pub trait DataIsClone: Stateful<__Layout: CloneData> {}
/// A class whose `State` is `Debug`. Only the macro implements this.
pub trait DataIsDebug: Stateful<__Layout: DebugData> {}
/// A class whose `State` is `PartialEq`. Only the macro implements this.
pub trait DataIsPartialEq: Stateful<__Layout: PartialEqData> {}
/// A class whose `State` is `Eq`. Only the macro implements this.
pub trait DataIsEq: Stateful<__Layout: EqData> {}
/// A class whose `State` is `Hash`. Only the macro implements this.
pub trait DataIsHash: Stateful<__Layout: HashData> {}
/// A class whose `State` is `Serialize`. Only the macro implements this.
#[cfg(feature = "serde")]
pub trait DataIsSerialize: Stateful<__Layout: SaveData> {}
/// A class whose `State` is `Deserialize`. Only the macro implements this.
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
        #[doc(hidden)]
        pub trait $Name$(<$de>)?: Stateful<__Layout: $bound> {}

        #[diagnostic::do_not_recommend]
        impl<$($de,)? C: Stateful<__Layout: $bound>> $Name$(<$de>)? for C {}
    )*};
}

promises! {
    PromisesClone: CloneData, "the state of `{Self}` is not `Clone`";
    PromisesDebug: DebugData, "the state of `{Self}` is not `Debug`";
    PromisesPartialEq: PartialEqData, "the state of `{Self}` is not `PartialEq`";
    PromisesEq: EqData, "the state of `{Self}` is not `Eq`";
    PromisesHash: HashData, "the state of `{Self}` is not `Hash`";
}

#[cfg(feature = "serde")]
promises! {
    PromisesSerialize: SaveData, "the state of `{Self}` is not `Serialize`";
    PromisesDeserialize<'de>: LoadData<'de>, "the state of `{Self}` is not `Deserialize`";
}
