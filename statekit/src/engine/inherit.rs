//! How an open class's code reaches the versions of its real class.
//!
//! A subclass may ignore an inherited function, or move the `super` of a parent's block, without ever writing that
//! function's signature. So the real class answers only *which block* has the version to run, and a table that knows
//! the signature runs it. The optimizer folds the two steps into one `match`.

use crate::state::class::{Id, Stateful};
use crate::storage::layout::Layout;

pub trait Virtual: Layout {
    /// By `super` or `global` call, numbered from the root class down: the block that it reaches.
    const SITES: &'static [u16];

    /// Hands `then` the block whose version of function number `F` runs in the state `id`. Each arm does so with a
    /// constant: a number that was returned would be computed first, and then matched again.
    fn block<const F: usize, R>(id: Self::Id, then: impl FnOnce(u16) -> R) -> R;
}

/// One class's versions. Its methods take `&self` only so that their results may borrow from the object by elision.
/// The id enum has it, since the compiler shows that receiver when an override's type differs.
pub trait Table: 'static {
    const IT: &'static Self;
    /// Every block before this one is a parent's.
    const FIRST_BLOCK: u16;
}

#[inline(always)]
pub fn block<C: Stateful<__Layout: Virtual>, const F: usize, R>(id: Id<C>, then: impl FnOnce(u16) -> R) -> R {
    C::__Layout::block::<F, R>(id, then)
}

#[inline(always)]
pub fn site<C: Stateful<__Layout: Virtual>>(_: &C, site: usize) -> u16 {
    C::__Layout::SITES[site]
}

/// Stands for `!`, which cannot be named as a type.
pub enum Never {}

/// Whether a result that is generic has a `Default` cannot be asked from the subclass at compile time.
#[cold]
pub fn no_empty_version(function: &str) -> ! {
    panic!("`{function}` has no version in this state, and its result has no `Default` to return instead")
}
