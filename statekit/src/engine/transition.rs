//! The order in which a transition runs its hooks.

use super::chart::automatic::is_tried;
use super::chart::requests::{self, Way};
use super::guard::{self, EXITING, LOCKED, Nested};
use super::hooks::Hooks;
use super::trace;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::cause::Cause;
#[cfg(feature = "host")]
use crate::meta::notice::Notice;
use crate::state::class::{Id, Inbox, Stateful};
use crate::state::destination::Destination;
use crate::state::history::is_recalled;
use crate::state::route::{Route, prepare, stays};
use crate::state::target::Target;
use crate::storage::layout::Layout;
use crate::storage::part::{Part, Row};
use crate::storage::slots::Slots;
use crate::storage::trail::WATCHED;
use crate::storage::tree::Tree;

#[inline(always)]
#[track_caller]
pub fn goto<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, cause: Cause, cx: &mut Cx) {
    if const { C::__Layout::IS_CHART } {
        stack(object, target, Way::Goto, cause, cx);
    } else if const { C::__Layout::INLINES_GOTO && !cfg!(debug_assertions) } {
        transit(object, target, cause, cx);
    } else {
        transit_by_call(object, target, cause, cx);
    }
}

/// A transition in a class with a stack or regions.
#[inline(always)]
#[track_caller]
pub fn stack<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx) {
    if const { C::__Layout::INLINES_GOTO && !cfg!(debug_assertions) } {
        requests::transit(object, target, way, cause, cx);
    } else {
        stack_by_call(object, target, way, cause, cx);
    }
}

#[inline]
#[track_caller]
fn stack_by_call<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(
    object: &mut C,
    target: T,
    way: Way,
    cause: Cause,
    cx: &mut Cx,
) {
    requests::transit(object, target, way, cause, cx);
}

#[inline]
#[track_caller]
fn transit_by_call<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, cause: Cause, cx: &mut Cx) {
    transit(object, target, cause, cx);
}

/// Generic over the target so that each state gets a copy in which `to` is a constant, and with it the families to
/// enter and most of those to leave. Inlined into a handler, it knows the state that it leaves as well.
#[inline(always)]
#[track_caller]
fn transit<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, cause: Cause, cx: &mut Cx) {
    let mut inbox = Inbox::<C>::EMPTY;
    let named =
        if const { T::__REENTERS || <C::__Layout as Layout>::Memories::LEN > 0 } { T::__named(&target) } else { NONE };
    let (mut to, label) = T::__aim(target, &mut inbox);
    let from = object.state().id();
    let afresh = match const { T::__REENTERS } {
        false => NONE,
        true if named == NONE => StateId::__key(to),
        true => named,
    };
    if const { is_recalled::<C::__Layout>(T::__KEY) || T::__KEY == NONE && <C::__Layout as Layout>::Memories::LEN > 0 }
        && named != NONE
    {
        to = object.state().recall(named, NONE, Route { afresh, ..Route::to(0, to) }, &mut inbox).0;
    }
    if const { T::__STAYS } && from == to {
        if label != NONE {
            C::__state_mut(object).__main.start_code(to, label);
        }
        return;
    }
    if const { Inbox::<C>::LEN > 0 } {
        prepare::<C>(to, &mut inbox, |key| stays(key, from, to, afresh));
    }

    if const { !<C::__Layout as Layout>::Guard::USED } {
        C::exit(object, from, to, cx);
        switch(object, (from, to), (afresh, label), &mut inbox, cause, cx);
        C::enter(object, Some(from), to, cx);
        return;
    }

    let outer = object.state().__main.guard.get();
    let mut nested = if outer < WATCHED {
        Nested { object, outer_depth: outer }
    } else {
        guard::admit(outer, to, C::__Layout::trail());
        // Putting the guard back without `EXITING` is what tells the outer transition that it was redirected.
        Nested { object, outer_depth: outer & !EXITING }
    };
    let depth = nested.outer_depth + 1;
    if outer < EXITING {
        nested.set_guard(depth + EXITING);
        C::exit(nested.object, from, to, cx);
        // A hook that has overwritten the `State` leaves 0 here, and has redirected nothing.
        if nested.guard() == depth {
            return;
        }
    }
    nested.set_guard(LOCKED);
    switch(nested.object, (from, to), (afresh, label), &mut inbox, cause, cx);
    nested.set_guard(depth);
    C::enter(nested.object, Some(from), to, cx);
}

/// The part of a transition in which no other may be made.
#[inline(always)]
#[track_caller]
fn switch<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    (from, to): (Id<C>, Id<C>),
    (afresh, label): (u16, u16),
    inbox: &mut Inbox<C>,
    cause: Cause,
    cx: &mut Cx,
) {
    C::exit_families(
        object,
        from,
        #[inline(always)]
        |_, family, from| stays(family, from, to, afresh),
        cx,
    );
    C::__state_mut(object).switch(from, Route { afresh, ..Route::to(0, to) }, label, inbox);
    trace::transition(object, from, to, cause, trace::Stacking::NONE);
    #[cfg(feature = "host")]
    C::__notify(object, Notice::Switched { from, to });
    C::changed(object, from, to, cx);
    C::enter_families(
        object,
        to,
        #[inline(always)]
        |_, family, to| stays(family, from, to, afresh),
        cx,
    );
}

#[inline]
pub fn start<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    #[cfg(feature = "host")]
    C::__notify(object, Notice::Starting);
    if const { C::__Layout::IS_CHART } {
        return requests::start(object, cx);
    }
    let mut nested = Nested { outer_depth: object.state().__main.guard.get(), object };
    let id = nested.id();
    nested.set_guard(LOCKED);
    C::enter_families(nested.object, id, |_, _, _| false, cx);
    drop(nested);
    C::enter(object, None, id, cx);
}

/// What a condition has picked, unless it would be skipped with that target written. `home` is the key of the state
/// that declares the condition, or `NONE`.
#[inline]
pub fn picked<C: Stateful>(object: &C, home: u16, target: Option<impl Into<Destination<C>>>) -> Option<Destination<C>> {
    target.map(Into::into).filter(|target| is_tried(object, home, <Destination<C> as Target<C>>::__named(target)))
}

/// Tells whether there was a state to resume.
#[inline(always)]
#[track_caller]
pub fn pop<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cause: Cause, cx: &mut Cx) -> bool {
    if const { C::__Layout::INLINES_GOTO && !cfg!(debug_assertions) } {
        requests::pop(object, cause, cx)
    } else {
        pop_by_call(object, cause, cx)
    }
}

#[inline]
#[track_caller]
fn pop_by_call<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cause: Cause, cx: &mut Cx) -> bool {
    requests::pop(object, cause, cx)
}
