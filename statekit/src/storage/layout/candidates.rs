use super::states::StateLayout;
use crate::meta::candidates::{After, Condition, Version};

/// A class's automatic transitions.
pub trait CandidateLayout: StateLayout {
    const CONDITIONS: &'static [Condition] = &[];
    /// Whether any condition has a `shared_test`.
    const SHARES_TESTS: bool = false;
    const AFTERS: &'static [After] = &[];
    const UNINTERRUPTIBLE: &'static [u16] = &[];
    #[cfg(feature = "inspect")]
    const CONDITION_SOURCES: &'static [&'static [crate::meta::members::ConditionSource]];

    /// `None` where the condition's own block has the version that is asked in the state `id`.
    #[inline(always)]
    fn overriding_version(_condition: usize, _id: Self::Id) -> Option<Version> {
        None
    }

    #[inline(always)]
    fn version(condition: usize, id: Self::Id) -> Version {
        Self::overriding_version(condition, id).unwrap_or(Version::In(Self::CONDITIONS[condition].candidate.block))
    }

    /// The number of the `after` that is tried for this slot while `id` is current.
    #[inline(always)]
    fn after_at(_id: Self::Id, _slot: usize) -> Option<usize> {
        None
    }

    /// Its seconds, unless they are computed.
    #[inline(always)]
    fn constant_after(_after: usize) -> Option<f32> {
        None
    }
}
