//! The byte that tells a `goto` whether it was called from a hook, and from which kind.
//!
//! It counts the transitions in progress. `EXITING` is added while an `exit` hook runs that could redirect, and it is
//! `LOCKED` while a hook runs that may not make a transition. A class whose hooks cannot reach `goto` has no such byte.

use core::hint::black_box;
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use crate::id::StateId;
use crate::meta::catalog::Names;
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::layout::GuardLayout;
use crate::storage::part::Part;
use crate::storage::trail::{MAX_NESTING, WATCHED};

pub(crate) const EXITING: u8 = 128;
pub(crate) const LOCKED: u8 = u8::MAX;

#[inline(always)]
pub(crate) fn is_exiting(guard: u8) -> bool {
    (EXITING..LOCKED).contains(&guard)
}

/// Lets a transition go ahead, or panics. Inlined, since a call that returns would make every caller save its registers.
#[inline(always)]
#[track_caller]
pub(crate) fn admit<C: Stateful>(guard: u8, to: Id<C>) {
    if guard >= WATCHED {
        super::hint::rarely();
        if guard >= MAX_NESTING {
            refuse(guard, to, trail::<C>());
        }
        note::<C>(guard, to);
    }
}

/// Keeps the target of a transition at a depth from `WATCHED` on, for the message.
#[inline(always)]
pub(crate) fn note<C: Stateful>(depth: u8, to: Id<C>) {
    if let Some(entry) = trail::<C>().get(usize::from(depth - WATCHED)) {
        entry.store(StateId::__index(to) as u16, Relaxed);
    }
}

#[inline(always)]
fn trail<C: Stateful>() -> &'static [AtomicU16] {
    Flat::<C>::trail().map_or(&[], |trail| &trail.0)
}

/// Always panics, but hides that: the compiler never turns a call that it knows not to return into a jump.
#[cold]
#[inline(never)]
#[track_caller]
pub(crate) fn refuse_as_last_act<C: Stateful>(guard: u8, to: Id<C>) {
    if black_box(true) {
        refuse(guard, to, trail::<C>());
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
