//! The order in which one move of a line runs its hooks.

use super::guard::Moving;
use super::regions::{close_with, pause_with};
use super::trace;
use crate::engine::hooks::Hooks;
use crate::id::StateId;
use crate::meta::cause::Origin;
#[cfg(feature = "host")]
use crate::meta::notice::Notice;
use crate::state::class::{Flat, Id};
use crate::state::plan::Plan;
use crate::state::route::Route;
use crate::storage::layout::Layout;
use crate::storage::line::PAUSING;
use crate::storage::many::Many;
use crate::storage::marks::Phase;
use crate::storage::members::Members;
use crate::storage::tree::Tree;

#[inline(always)]
#[track_caller]
pub fn make<C: Hooks<Cx>, Cx: ?Sized>(moving: &mut Moving<C>, plan: &mut Plan<C>, origin: Origin, cx: &mut Cx) {
    let route @ Route { to, .. } = plan.route;
    let before = moving.object.state().members(route.line);
    let Some(from) = before.current else { return };
    moving.lock();
    if leave(moving, &before, plan, cx) == Left::Redirected {
        return moving.unlock();
    }
    leave_families(moving.object, &before, route, cx);

    C::__state_mut(moving.object).switch(from, plan);
    trace::transition(moving.object, from, to, route.way, origin);
    #[cfg(feature = "inspector")]
    super::listener::tell(moving.object, from, to, route.way, origin);
    #[cfg(feature = "host")]
    C::__notify(moving.object, Notice::Switched { from, to });
    C::dispatch_changed(moving.object, from, to, cx);

    if const { Flat::<C>::HAS_STACK } && route.resumes() {
        moving.unlock();
        C::dispatch_resume(moving.object, from, to, cx);
    } else {
        C::dispatch_enter_families(
            moving.object,
            to,
            #[inline(always)]
            |family, to| match const { Flat::<C>::HAS_STACK } {
                true => before.keep(Route { to, ..route }, family),
                false => StateId::__within(from, family) && !Route { to, ..route }.renews(family, from),
            },
            cx,
        );
        moving.unlock();
        C::dispatch_enter(moving.object, Some(from), to, cx);
    }
    if const { Flat::<C>::HAS_REGIONS } {
        settle(moving, from, cx);
    }
}

/// Runs the entry hooks of an object that starts.
#[inline(always)]
pub fn arrive<C: Hooks<Cx>, Cx: ?Sized>(moving: &mut Moving<C>, id: Id<C>, cx: &mut Cx) {
    enter_anew(moving, id, cx);
    settle(moving, id, cx);
}

/// Runs the entry hooks of a state that no other has come before on its line.
#[inline(always)]
fn enter_anew<C: Hooks<Cx>, Cx: ?Sized>(moving: &mut Moving<C>, id: Id<C>, cx: &mut Cx) {
    moving.lock();
    C::dispatch_enter_families(moving.object, id, |_, _| false, cx);
    moving.unlock();
    C::dispatch_enter(moving.object, None, id, cx);
}

#[derive(PartialEq)]
pub enum Left {
    AsPlanned,
    Redirected,
}

/// Runs each `exit` and `pause`, but for those that a move which this one redirects has run.
#[inline(always)]
pub fn leave<C: Hooks<Cx>, Cx: ?Sized>(
    moving: &mut Moving<C>,
    members: &Members<Flat<C>>,
    plan: &Plan<C>,
    cx: &mut Cx,
) -> Left {
    let Route { line, leaves, to, .. } = plan.route;
    let earlier = moving.object.state().leaving(line);
    if const { Flat::<C>::HAS_REGIONS && Flat::<C>::HAS_STACK } {
        pause_with(moving.object, plan, cx);
    }
    let is_redirected = each_leaving(
        members,
        leaves,
        #[inline(always)]
        |place, member| {
            if const { Flat::<C>::HAS_REGIONS } {
                close_with(moving.object, members, plan, place, cx);
            }
            (earlier == PAUSING || place >= usize::from(earlier))
                && moving.is_redirected_by(
                    place as u8 + 1,
                    #[inline(always)]
                    |object| C::dispatch_exit(object, member, to, cx),
                )
        },
    );
    if is_redirected {
        return Left::Redirected;
    }
    if const { Flat::<C>::HAS_STACK }
        && let Some(from) = members.current.filter(|_| leaves == 0 && earlier != PAUSING)
        && moving.is_redirected_by(PAUSING, |object| C::dispatch_pause(object, from, to, cx))
    {
        return Left::Redirected;
    }
    C::__state_mut(moving.object).set_leaving(line, 0);
    Left::AsPlanned
}

#[inline(always)]
pub fn leave_families<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    members: &Members<Flat<C>>,
    route: Route<Id<C>>,
    cx: &mut Cx,
) {
    each_leaving(
        members,
        route.leaves,
        #[inline(always)]
        |place, member| {
            C::dispatch_exit_families(
                object,
                member,
                #[inline(always)]
                |family, member| !members.leave_with(route, place, member, family),
                cx,
            );
            false
        },
    );
}

/// Visits the members that leave, with their places, until `visit` gives `true`.
#[inline(always)]
fn each_leaving<L: Layout>(members: &Members<L>, leaves: usize, mut visit: impl FnMut(usize, L::Id) -> bool) -> bool {
    if const { !L::HAS_STACK } {
        return matches!(members.current, Some(only) if visit(0, only));
    }
    for place in 0..leaves.min(L::Stack::LEN + 1) {
        if members.at(place).is_some_and(|member| visit(place, member)) {
            return true;
        }
    }
    false
}

/// Runs the hooks that the regions under the line are owed. That line has just left `from`.
#[inline(always)]
fn settle<C: Hooks<Cx>, Cx: ?Sized>(moving: &mut Moving<C>, from: Id<C>, cx: &mut Cx) {
    for (line, _) in Flat::<C>::under(moving.line) {
        let state = moving.object.state();
        if matches!(state.mark(line).phase, Phase::Pending | Phase::Waking)
            && state.mark(Flat::<C>::region(line).above).phase == Phase::Live
        {
            wake(moving, line, from, cx);
        }
    }
}

#[inline]
fn wake<C: Hooks<Cx>, Cx: ?Sized>(moving: &mut Moving<C>, line: usize, from: Id<C>, cx: &mut Cx) {
    let state = C::__state_mut(moving.object);
    let Some(id) = state.live_id(line) else { return };
    let is_waking = state.mark(line).phase == Phase::Waking;
    state.set_phase(line, Phase::Live);
    if const { Flat::<C>::HAS_STACK } && is_waking {
        C::dispatch_resume(moving.object, from, id, cx);
    } else {
        enter_anew(moving, id, cx);
    }
}
