//! The order in which one move of a line runs its hooks.

use super::regions::{close_with, pause_with, settle};
use crate::engine::guard::{self, LOCKED, Nested};
use crate::engine::hooks::Hooks;
use crate::engine::inlining::InlinedIfOptimized;
use crate::engine::trace;
use crate::meta::cause::Cause;
#[cfg(feature = "host")]
use crate::meta::notice::Notice;
use crate::state::class::{Flat, Id, Stateful};
use crate::state::regions::Aim;
use crate::state::route::{Route, prepare};
use crate::storage::layout::{GuardLayout, Layout};
use crate::storage::many::Many;
use crate::storage::marks::{PAUSING, Phase};
use crate::storage::part::Part;
use crate::storage::tree::Tree;

pub struct Extras<C: Stateful> {
    /// A region that closes even if its host stays, so that it can start again on the way to `wish`, or 0.
    pub reopens: usize,
    pub wish: Option<Aim<C>>,
    pub cause: Cause,
    pub stacking: trace::Stacking,
}

#[inline(always)]
#[track_caller]
pub fn begin<C: Stateful>(object: &mut C, to: Id<C>) -> Nested<'_, C> {
    let outer_depth = object.state().__main.guard.get();
    guard::admit::<C>(outer_depth, to);
    Nested { object, outer_depth }
}

/// A line in the middle of a move. Dropping it ends that, also when a hook panics.
pub struct Moving<'a, C: Stateful> {
    pub nested: Nested<'a, C>,
    pub line: usize,
}

impl<C: Stateful> Moving<'_, C> {
    const IS_GUARDED: bool = <Flat<C> as GuardLayout>::Guard::USED;

    #[inline(always)]
    fn set_leaving(&mut self, leaving: u8) {
        if const { Self::IS_GUARDED } {
            C::__state_mut(self.nested.object).change_mark(self.line, |mark| mark.leaving = leaving);
        }
    }

    /// Runs an `exit` or a `pause`, and tells whether it has redirected the move.
    #[inline(always)]
    pub fn redirects(&mut self, leaving: u8, hook: impl FnOnce(&mut C)) -> bool {
        self.set_leaving(leaving);
        self.nested.set_guard(self.nested.outer_depth + 1);
        hook(self.nested.object);
        // A hook that has overwritten the `State` leaves the guard at 0, and has redirected nothing.
        let is_redirected = self.nested.guard() != 0 && self.nested.object.state().mark(self.line).leaving != leaving;
        self.nested.set_guard(LOCKED);
        Self::IS_GUARDED && is_redirected
    }
}

impl<C: Stateful> Drop for Moving<'_, C> {
    #[inline(always)]
    fn drop(&mut self) {
        self.set_leaving(0);
    }
}

/// Without optimization, all the targets of a class share one copy.
#[inline(always)]
#[track_caller]
pub fn take<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    route: Route<Id<C>>,
    aim: Aim<C>,
    extras: Extras<C>,
    cx: &mut Cx,
) {
    <dyn Take<C, Cx>>::take(&InlinedIfOptimized, object, route, aim, extras, cx);
}

trait Take<C: Stateful, Cx: ?Sized> {
    #[track_caller]
    fn take(&self, object: &mut C, route: Route<Id<C>>, aim: Aim<C>, extras: Extras<C>, cx: &mut Cx);
}

impl<C: Hooks<Cx>, Cx: ?Sized> Take<C, Cx> for InlinedIfOptimized {
    #[inline(always)]
    fn take(&self, object: &mut C, route: Route<Id<C>>, aim: Aim<C>, extras: Extras<C>, cx: &mut Cx) {
        move_line(object, route, aim, extras, cx);
    }
}

#[inline(always)]
#[track_caller]
fn move_line<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    route: Route<Id<C>>,
    mut aim: Aim<C>,
    mut extras: Extras<C>,
    cx: &mut Cx,
) {
    let (Route { line, leaves, to, .. }, state) = (route, object.state());
    let Some(from) = state.members(line).current else { return };
    prepare::<C>(to, &mut aim.inbox, |key| state.keeps(route, key));
    let earlier = if const { Moving::<C>::IS_GUARDED } { state.mark(line).leaving } else { 0 };
    let mut moving = Moving { nested: begin(object, to), line };
    moving.nested.set_guard(LOCKED);

    // A state that is left before its `resume` is owed none, whatever nests in its `exit`.
    let state = C::__state_mut(moving.nested.object);
    if const { Flat::<C>::HAS_REGIONS && Flat::<C>::HAS_STACK } && state.mark(line).phase == Phase::Waking {
        state.change_mark(line, |mark| mark.phase = Phase::Live);
    }
    pause_with(moving.nested.object, route, extras.reopens, cx);
    for place in 0..leaves.min(<Flat<C> as Layout>::Stack::LEN + 1) {
        close_with(moving.nested.object, route, place, extras.reopens, cx);
        let member = moving.nested.object.state().members(line).at(place);
        if let Some(member) = member.filter(|_| earlier == PAUSING || place >= usize::from(earlier))
            && moving.redirects(place as u8 + 1, |object| C::dispatch_exit(object, member, to, cx))
        {
            return;
        }
    }
    if leaves == 0 && earlier != PAUSING && moving.redirects(PAUSING, |object| C::dispatch_pause(object, from, to, cx))
    {
        return;
    }
    moving.set_leaving(0);

    let object = &mut *moving.nested.object;
    for place in 0..leaves.min(<Flat<C> as Layout>::Stack::LEN + 1) {
        let Some(member) = object.state().members(line).at(place) else { break };
        C::dispatch_exit_families(
            object,
            member,
            |object, family, _| !object.state().leaves_with(route, place, family),
            cx,
        );
    }
    let before = object.state().members(line);
    let state = C::__state_mut(object);
    state.switch(from, route, aim.label, &mut aim.inbox);
    if const { Flat::<C>::HAS_REGIONS } {
        state.revive(line, aim.deep, &mut extras.wish);
    }
    trace::transition(object, from, to, extras.cause, extras.stacking);
    #[cfg(feature = "host")]
    C::__notify(object, Notice::Switched { from, to });
    C::dispatch_changed(object, from, to, cx);
    if !route.resumes {
        C::dispatch_enter_families(object, to, |_, family, _| before.keep(route, family), cx);
    }

    moving.nested.set_guard(moving.nested.outer_depth + 1);
    if route.resumes {
        C::dispatch_resume(moving.nested.object, from, to, cx);
    } else {
        C::dispatch_enter(moving.nested.object, Some(from), to, cx);
    }
    settle(&mut moving.nested, line, from, cx);
}
