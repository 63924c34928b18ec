//! When a transition is copied into the handler that makes it.

use crate::id::StateId;
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::layout::StateLayout;
use crate::storage::tree::Tree;

const FEW_STATES: usize = 4;

/// Builds with debug assertions are made at every edit, so they are spared the time that the copies take. A small
/// class needs no forcing, and its code is better if the optimizer simplifies each transition before it copies that.
pub const fn copies_transitions<C: Stateful>() -> bool {
    let is_small = Id::<C>::ALL.len() <= FEW_STATES && !Flat::<C>::IS_CHART;
    Flat::<C>::INLINES_GOTO && !is_small && !cfg!(debug_assertions)
}

/// The receiver of `#[inline(always)]` methods that are called through `dyn`.
///
/// An unoptimized build obeys that attribute too, but prunes nothing and shares no stack slots: each copy of a
/// transition would add kilobytes to its caller's frame. No `cfg` tells whether a class's crate is optimized. But only
/// the optimizer sees through a `dyn` call, so without it the call stays. A function pointer would lose the caller's
/// location.
pub struct InlinedIfOptimized;

/// The same for `#[inline]` methods. rustc would inline a short function before the optimizer could weigh what it calls.
pub struct LeftToOptimizer;
