//! The order in which a transition runs its hooks.

use crate::guard::{self, EXITING, LOCKED, Nested, WATCHED};
use crate::layout::{Inbox, Layout, Part, Slots};
use crate::script::Run;
use crate::trace::{self, Cause};
use crate::{Id, State, Stateful, Target};

/// The hooks of a class, each resolved by the lookup order. `Cx` is the context, or `()`.
#[expect(unused_variables, reason = "a class leaves out the methods that have nothing to do")]
pub trait Hooks<Cx: ?Sized>: Stateful {
    #[inline(always)]
    fn exit(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn exit_families(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn changed(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn enter_families(this: &mut Self, from: Option<Id<Self>>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn enter(this: &mut Self, from: Option<Id<Self>>, to: Id<Self>, cx: &mut Cx) {}

    /// All three steps.
    fn update(this: &mut Self, dt: f32, cx: &mut Cx);
    /// Runs the label that `run` stands in, up to its next wait, jump or end.
    fn run_label(this: &mut Self, run: &mut Run, dt: f32, cx: &mut Cx) {}

    // What the `super` or `global` call of a hook reaches, by the number of that call.
    #[inline(always)]
    fn inherited_enter(this: &mut Self, site: u16, from: Option<Id<Self>>, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_exit(this: &mut Self, site: u16, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_update(this: &mut Self, site: u16, dt: f32, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_family(this: &mut Self, site: u16, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_changed(this: &mut Self, site: u16, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
}

#[inline(always)]
#[track_caller]
pub fn goto<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, cause: Cause, cx: &mut Cx) {
    if const { C::__Layout::INLINES_GOTO && !cfg!(debug_assertions) } {
        transit(object, target, cause, cx);
    } else {
        transit_by_call(object, target, cause, cx);
    }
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
    let (to, label) = T::__aim(target, &mut inbox);
    let from = object.state().id();
    if const { Inbox::<C>::LEN > 0 } {
        State::<C>::prepare(Some(from), to, &mut inbox);
    }

    if const { !<C::__Layout as Layout>::Guard::USED } {
        C::exit(object, from, to, cx);
        switch(object, (from, to), label, &mut inbox, cause, cx);
        C::enter(object, Some(from), to, cx);
        return;
    }

    let outer = object.state().guard.get();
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
        if nested.guard() != depth + EXITING {
            return;
        }
    }
    nested.set_guard(LOCKED);
    switch(nested.object, (from, to), label, &mut inbox, cause, cx);
    nested.set_guard(depth);
    C::enter(nested.object, Some(from), to, cx);
}

/// The part of a transition in which no other may be made.
#[inline(always)]
#[track_caller]
fn switch<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    (from, to): (Id<C>, Id<C>),
    label: u16,
    inbox: &mut Inbox<C>,
    cause: Cause,
    cx: &mut Cx,
) {
    C::exit_families(object, from, to, cx);
    C::__state_mut(object).switch(from, to, label, inbox);
    trace::transition(from, to, cause);
    C::changed(object, from, to, cx);
    C::enter_families(object, Some(from), to, cx);
}

#[inline]
pub fn start<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    let mut nested = Nested { outer_depth: object.state().guard.get(), object };
    let id = nested.id();
    nested.set_guard(LOCKED);
    C::enter_families(nested.object, None, id, cx);
    drop(nested);
    C::enter(object, None, id, cx);
}
