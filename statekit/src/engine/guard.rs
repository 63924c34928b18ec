//! The byte that tells a `goto` whether it was called from a hook, and from which kind.
//!
//! It counts the transitions in progress. `EXITING` is added while an `exit` hook runs, and it is `LOCKED` while a
//! hook runs that may not make a transition. A class whose hooks cannot reach `goto` has no such byte.

use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use crate::id::StateId;
use crate::meta::catalog::Names;
use crate::state::class::{Id, Stateful};
use crate::storage::part::Part;
use crate::storage::trail::{MAX_NESTING, Trail, WATCHED};

pub(crate) const EXITING: u8 = 128;
pub(crate) const LOCKED: u8 = u8::MAX;

/// Lets a transition go ahead although the guard has reached `WATCHED`, or panics.
/// Inlined, since a call that returns would make every caller save its registers.
#[inline(always)]
#[track_caller]
pub(crate) fn admit<I: StateId>(guard: u8, to: I, trail: Option<&Trail>) {
    super::hint::rarely();
    let trail = trail.map_or(&[][..], |trail| &trail.0);
    let depth = guard & !EXITING;
    if depth >= MAX_NESTING {
        refuse(guard, to, trail);
    }
    if let Some(entry) = trail.get(usize::from(depth.wrapping_sub(WATCHED))) {
        entry.store(I::__index(to) as u16, Relaxed);
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn refuse<I: StateId>(guard: u8, to: I, trail: &[AtomicU16]) -> ! {
    assert!(guard != LOCKED, "`goto({to})` was called inside `enter_family`, `exit_family` or `changed`");
    let targets = trail.iter().filter_map(|index| I::ALL.get(usize::from(index.load(Relaxed))));
    let states = Names(targets.chain([&to]).map(|id| id.name()));
    panic!("more than {MAX_NESTING} nested transitions in `{}`, through {states}", I::__CATALOG.class);
}

/// A transition in progress. Dropping it puts the guard back, also when a hook panics.
pub(crate) struct Nested<'a, C: Stateful> {
    pub object: &'a mut C,
    pub outer_depth: u8,
}

impl<C: Stateful> Nested<'_, C> {
    #[inline(always)]
    pub fn guard(&self) -> u8 {
        self.object.state().__main.guard.get()
    }

    #[inline(always)]
    pub fn set_guard(&mut self, guard: u8) {
        C::__state_mut(self.object).__main.guard = Part::new(guard);
    }

    #[inline(always)]
    pub fn id(&self) -> Id<C> {
        self.object.state().id()
    }
}

impl<C: Stateful> Drop for Nested<'_, C> {
    #[inline(always)]
    fn drop(&mut self) {
        self.set_guard(self.outer_depth);
    }
}
