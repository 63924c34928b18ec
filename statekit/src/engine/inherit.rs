//! How an open class's code reaches the versions of its real class.
//!
//! A subclass may ignore an inherited function, or move the `super` of a parent's block, without ever writing that
//! function's signature. So the real class answers only *which block* has the version to run, and a table that knows
//! the signature runs it. The optimizer folds the two steps into one `match`.

use core::ops::Deref;

use super::lines::Round;
use crate::state::class::{Id, Stateful};
use crate::storage::layout::Layout;
use crate::storage::tree::Tree;

pub trait Virtual: Layout {
    /// By `super` or `global` call, numbered from the root class down: the block that it reaches.
    const SITES: &'static [u16];

    /// In a class with regions, by function: the lines that have a state's version of it, in the order of calls.
    const FUNCTION_LINES: &'static [&'static [u8]] = &[];
    /// By function: the block of its global version.
    const GLOBALS: &'static [u16];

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

/// The state in which a function with versions on one line is looked up.
#[inline(always)]
pub fn deciding<C: Stateful<__Layout: Virtual>, const F: usize>(object: &C) -> Id<C> {
    if const { C::__Layout::HAS_REGIONS }
        && let &[line] = C::__Layout::FUNCTION_LINES[F]
    {
        return object.state().live_id(line.into()).unwrap_or(object.state().id());
    }
    object.state().id()
}

pub const fn has_several_lines<C: Stateful<__Layout: Virtual>>(function: usize) -> bool {
    C::__Layout::HAS_REGIONS && C::__Layout::FUNCTION_LINES[function].len() > 1
}

/// Hands `call` the block of each line that has a version of the function, or else the global one.
#[inline(always)]
pub fn each_block<C: Stateful<__Layout: Virtual>, const F: usize>(object: &mut C, mut call: impl FnMut(&mut C, u16)) {
    each_block_through::<C, _, F>(object, |object, block| call(object, block));
}

/// The same for a function that takes `&self`.
#[inline(always)]
pub fn each_block_of<C: Stateful<__Layout: Virtual>, const F: usize>(object: &C, mut call: impl FnMut(&C, u16)) {
    each_block_through::<C, _, F>(object, |object, block| call(object, block));
}

#[inline(always)]
fn each_block_through<C: Stateful<__Layout: Virtual>, P: Deref<Target = C>, const F: usize>(
    mut object: P,
    mut call: impl FnMut(&mut P, u16),
) {
    let global = C::__Layout::GLOBALS[F];
    let mut round = Round::begin(&*object);
    for &line in C::__Layout::FUNCTION_LINES[F] {
        let block = round.state(&object, line.into()).map(|id| C::__Layout::block::<F, _>(id, |block| block));
        if let Some(block) = block.filter(|&block| block != global) {
            round.handle();
            call(&mut object, block);
        }
    }
    if round.needs_global_version() {
        call(&mut object, global);
    }
}

pub const fn site<C: Stateful<__Layout: Virtual>>(site: usize) -> u16 {
    C::__Layout::SITES[site]
}

/// Stands for `!`, which cannot be named as a type.
pub enum Never {}

/// Whether a result that is generic has a `Default` cannot be asked from the subclass at compile time.
#[cold]
pub fn no_empty_version(function: &str) -> ! {
    panic!("`{function}` has no version in this state, and its result has no `Default` to return instead")
}
