//! When a transition is copied into the handler that makes it.

use crate::state::class::{Flat, Stateful};
use crate::storage::layout::StateLayout;

/// Builds with debug assertions are made at every edit, so they are spared the time that the copies take.
pub const fn copies_transitions<C: Stateful>() -> bool {
    Flat::<C>::INLINES_GOTO && !cfg!(debug_assertions)
}

/// The receiver of `#[inline(always)]` methods that are called through `dyn`.
///
/// An unoptimized build obeys that attribute too, but prunes nothing and shares no stack slots: each copy of a
/// transition would add kilobytes to its caller's frame. No `cfg` tells whether a class's crate is optimized. But only
/// the optimizer sees through a `dyn` call, so without it the call stays. A function pointer would lose the caller's
/// location.
pub struct InlinedIfOptimized;
