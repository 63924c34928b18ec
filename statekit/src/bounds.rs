//! The traits that stand in the bounds of statekit's own items, for code that is generic over classes.
//!
//! None of them can be implemented by hand. Where `State<C>: Clone` or the like says the same, write that.

pub use crate::id::{Includes, Serial};
pub use crate::object::Object;
pub use crate::state::abilities::{
    DataIsClone, DataIsDebug, DataIsEq, DataIsHash, DataIsPartialEq, InitialDataHasDefault,
};
#[cfg(feature = "serde")]
pub use crate::state::abilities::{DataIsDeserialize, DataIsSerialize};
pub use crate::state::destination::Dataless;
