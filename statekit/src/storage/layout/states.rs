use crate::id::StateId;
use crate::meta::description::RawClass;

/// A class's states.
pub trait StateLayout: Sized {
    type Id: StateId;

    const DESCRIPTION: &'static RawClass;
    /// Whether the class is small enough for each `goto` to get its own copy of the transition.
    const INLINES_GOTO: bool;
    #[cfg(feature = "inspect")]
    const CONDITION_SOURCES: &'static [&'static [crate::meta::members::ConditionSource]];

    fn id(this: &Self) -> Self::Id;

    /// Whether the state has an `after`, an `update` hook or, if they count, a condition. `is_on` tells of a
    /// switchable function.
    fn has_work(id: Self::Id, counts_conditions: bool, is_on: impl Fn(usize) -> bool) -> bool;
}
