use crate::id::StateId;
use crate::meta::description::RawClass;

/// A class's states.
pub trait StateLayout: Sized {
    type Id: StateId;

    const DESCRIPTION: &'static RawClass;
    /// Whether the class is small enough for each `goto` to get its own copy of the transition.
    const INLINES_GOTO: bool;

    fn id(this: &Self) -> Self::Id;

    /// Whether an `update` hook would run in the state. `is_off` tells of a switchable function.
    #[inline(always)]
    fn has_update_hook(_id: Self::Id, _is_off: impl Fn(usize) -> bool) -> bool {
        false
    }
}
