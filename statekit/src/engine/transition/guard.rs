//! The byte that tells a `goto` whether it was called from a hook, and from which kind.
//!
//! It counts the transitions in progress, and is `LOCKED` while a hook runs in which no other can be made. A class whose
//! hooks cannot reach `goto` has no such byte.

use core::mem;
use core::sync::atomic::Ordering::Relaxed;

use crate::id::StateId;
use crate::meta::catalog::Names;
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::layout::GuardLayout;
use crate::storage::part::Part;
use crate::storage::trail::{MAX_NESTING, WATCHED};

pub const LOCKED: u8 = u8::MAX;

/// Lets a transition go ahead at a depth from `WATCHED` on, and keeps its target for the message. Past the limit it
/// panics.
#[track_caller]
pub fn watch<C: Stateful>(depth: u8, target: u16) {
    let catalog = Id::<C>::__CATALOG;
    let trail = Flat::<C>::trail().map_or(&[][..], |trail| &trail.0);
    if let Some(entry) = trail.get(usize::from(depth - WATCHED)) {
        return entry.store(target, Relaxed);
    }
    let targets = trail.iter().map(|key| key.load(Relaxed)).chain([target]);
    let states = Names(targets.filter_map(|key| catalog.names.get(usize::from(key)).copied()));
    panic!("more than {MAX_NESTING} nested transitions in `{}`, through {states}", catalog.class);
}

/// A line in the middle of a move. It is dropped only if a hook panics, and then leaves an object that works.
pub struct Moving<'a, C: Stateful> {
    pub object: &'a mut C,
    pub line: usize,
    outer_depth: u8,
}

impl<'a, C: Stateful> Moving<'a, C> {
    const IS_GUARDED: bool = <Flat<C> as GuardLayout>::Guard::USED;

    #[inline(always)]
    pub fn begin(object: &'a mut C, line: usize) -> Self {
        let outer_depth = if const { Self::IS_GUARDED } { object.state().__main.guard.get() } else { 0 };
        Self { object, line, outer_depth }
    }

    #[inline(always)]
    fn set_guard(&mut self, guard: u8) {
        if const { Self::IS_GUARDED } {
            C::__state_mut(self.object).__main.guard = Part::new(guard);
        }
    }

    /// A transition that the next hooks ask for has to wait.
    #[inline(always)]
    pub fn lock(&mut self) {
        self.set_guard(LOCKED);
    }

    /// One that they ask for is made at once.
    #[inline(always)]
    pub fn unlock(&mut self) {
        self.set_guard(self.outer_depth.saturating_add(1));
    }

    /// Runs an `exit` or a `pause`, and tells whether it has redirected the move. `leaving` is for the line's field.
    #[inline(always)]
    pub fn is_redirected_by(&mut self, leaving: u8, hook: impl FnOnce(&mut C)) -> bool {
        if const { !<Flat<C> as GuardLayout>::Leaving::USED } {
            hook(self.object);
            return false;
        }
        C::__state_mut(self.object).set_leaving(self.line, leaving);
        self.unlock();
        hook(self.object);
        let state = self.object.state();
        // A hook that has overwritten the `State` leaves the guard at 0, and has redirected nothing.
        let is_redirected = state.leaving(self.line) != leaving && state.__main.guard.get() != 0;
        self.lock();
        is_redirected
    }

    #[inline(always)]
    pub fn finish(mut self) {
        self.set_guard(self.outer_depth);
        mem::forget(self);
    }
}

impl<C: Stateful> Drop for Moving<'_, C> {
    #[inline(always)]
    fn drop(&mut self) {
        self.set_guard(self.outer_depth);
        let state = C::__state_mut(self.object);
        state.set_leaving(self.line, 0);
        if self.outer_depth == 0 {
            state.come_to_rest();
        }
    }
}
