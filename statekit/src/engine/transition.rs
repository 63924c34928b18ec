//! The order in which a transition runs its hooks.

use core::mem;

use super::chart::automatic::is_tried;
use super::chart::requests::{self, Way};
use super::guard::{self, EXITING, LOCKED, Nested};
use super::hint::rarely;
use super::hooks::Hooks;
use super::inlining::{InlinedIfOptimized, copies_transitions};
use super::trace;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::cause::Cause;
#[cfg(feature = "host")]
use crate::meta::notice::Notice;
use crate::state::class::{Id, Inbox, Stateful};
use crate::state::destination::Destination;
use crate::state::history::is_recalled;
use crate::state::route::{Route, is_renewed, prepare, stays};
use crate::state::target::Target;
use crate::storage::layout::{GuardLayout, Layout};
use crate::storage::many::Many;
use crate::storage::part::{Part, Row};
use crate::storage::trail::{MAX_NESTING, WATCHED};
use crate::storage::tree::Tree;

#[inline(always)]
#[track_caller]
pub fn goto<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, cause: Cause, cx: &mut Cx) {
    if const { C::__Layout::IS_CHART } {
        stack(object, target, Way::Goto, cause, cx);
    } else if const { copies_transitions::<C>() } {
        <dyn Transit<C, Cx, T>>::transit(&InlinedIfOptimized, object, target, Way::Goto, cause, cx);
    } else {
        transit_by_call(object, target, cause, cx);
    }
}

/// A transition in a class with a stack or regions.
#[inline(always)]
#[track_caller]
pub fn stack<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx) {
    if const { copies_transitions::<C>() } {
        <dyn Transit<C, Cx, T>>::transit(&InlinedIfOptimized, object, target, way, cause, cx);
    } else {
        stack_by_call(object, target, way, cause, cx);
    }
}

trait Transit<C, Cx: ?Sized, T> {
    #[track_caller]
    fn transit(&self, object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx);
}

impl<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>> Transit<C, Cx, T> for InlinedIfOptimized {
    #[inline(always)]
    fn transit(&self, object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx) {
        if const { C::__Layout::IS_CHART } {
            requests::transit(object, target, way, cause, cx);
        } else {
            transit(object, target, cause, cx);
        }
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

    let goal = Goal { to, afresh, label };
    if const { !<C::__Layout as GuardLayout>::Guard::USED } {
        C::dispatch_exit(object, from, to, cx);
        switch(object, from, goal, &mut inbox, cause, cx);
        C::dispatch_enter(object, Some(from), to, cx);
        return;
    }

    let outer_depth = object.state().__main.guard.get();
    if outer_depth >= WATCHED {
        // Each call here is the last act, and so a jump. Any other call, even of a panic, would make the handler and
        // the `match` that it is inlined into set up a stack frame on every path.
        rarely();
        if const { C::__Layout::EXIT_REACHES_GOTO } && guard::is_exiting(outer_depth) {
            // A fresh inbox, so that the usual path can keep its own in registers.
            return redirect(object, goal, mem::replace(&mut inbox, Many::EMPTY), cause, cx);
        }
        if outer_depth >= MAX_NESTING {
            return guard::refuse_as_last_act::<C>(outer_depth, to);
        }
        guard::note::<C>(outer_depth, to);
    }
    let (mut nested, depth) = (Nested { object, outer_depth }, outer_depth + 1);
    if const { C::__Layout::EXIT_REACHES_GOTO } {
        nested.set_guard(depth + EXITING);
    }
    C::dispatch_exit(nested.object, from, to, cx);
    // A hook that has overwritten the `State` leaves 0 here, and has redirected nothing.
    if const { C::__Layout::EXIT_REACHES_GOTO } && nested.guard() == depth {
        return;
    }
    arrive(&mut nested, from, goal, &mut inbox, cause, cx);
}

/// Where a transition ends. It fits in one register.
#[derive(Clone, Copy)]
struct Goal<I> {
    to: I,
    /// As in a `Route`.
    afresh: u16,
    label: u16,
}

/// A transition that an `exit` hook makes. Were it to join the usual path, that could not know the guard.
#[inline(never)]
#[track_caller]
fn redirect<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    goal: Goal<Id<C>>,
    mut inbox: Inbox<C>,
    cause: Cause,
    cx: &mut Cx,
) {
    // Putting the guard back without `EXITING` is what tells the outer transition that it was redirected.
    let (from, outer_depth) = (object.state().id(), object.state().__main.guard.get() & !EXITING);
    guard::admit::<C>(outer_depth, goal.to);
    arrive(&mut Nested { object, outer_depth }, from, goal, &mut inbox, cause, cx);
}

/// All that follows `exit`.
#[inline(always)]
#[track_caller]
fn arrive<C: Hooks<Cx>, Cx: ?Sized>(
    nested: &mut Nested<C>,
    from: Id<C>,
    goal: Goal<Id<C>>,
    inbox: &mut Inbox<C>,
    cause: Cause,
    cx: &mut Cx,
) {
    nested.set_guard(LOCKED);
    switch(nested.object, from, goal, inbox, cause, cx);
    nested.set_guard(nested.outer_depth + 1);
    C::dispatch_enter(nested.object, Some(from), goal.to, cx);
}

/// The part of a transition in which no other may be made.
#[inline(always)]
#[track_caller]
fn switch<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    from: Id<C>,
    Goal { to, afresh, label }: Goal<Id<C>>,
    inbox: &mut Inbox<C>,
    cause: Cause,
    cx: &mut Cx,
) {
    C::dispatch_exit_families(
        object,
        from,
        #[inline(always)]
        |_, family, from| StateId::__within(to, family) && !is_renewed(family, from, to, afresh),
        cx,
    );
    C::__state_mut(object).switch(from, Route { afresh, ..Route::to(0, to) }, label, inbox);
    trace::transition(object, from, to, cause, trace::Stacking::NONE);
    #[cfg(feature = "host")]
    C::__notify(object, Notice::Switched { from, to });
    C::dispatch_changed(object, from, to, cx);
    C::dispatch_enter_families(
        object,
        to,
        #[inline(always)]
        |_, family, to| StateId::__within(from, family) && !is_renewed(family, from, to, afresh),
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
    C::dispatch_enter_families(nested.object, id, |_, _, _| false, cx);
    drop(nested);
    C::dispatch_enter(object, None, id, cx);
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
    if const { copies_transitions::<C>() } { requests::pop(object, cause, cx) } else { pop_by_call(object, cause, cx) }
}

#[inline]
#[track_caller]
fn pop_by_call<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cause: Cause, cx: &mut Cx) -> bool {
    requests::pop(object, cause, cx)
}
