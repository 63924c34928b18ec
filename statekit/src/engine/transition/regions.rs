//! The hooks of the regions that a move of their host's line closes or pauses.

use crate::engine::hooks::Hooks;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::state::class::{Flat, Id, Stateful};
use crate::state::plan::Plan;
use crate::state::route::Renews;
use crate::storage::many::Many;
use crate::storage::marks::Phase;
use crate::storage::members::Members;
use crate::storage::tree::Tree;

/// Closes the regions that go along with the line's member at `place`.
#[inline(always)]
pub fn close_with<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    members: &Members<Flat<C>>,
    plan: &Plan<C>,
    place: usize,
    cx: &mut Cx,
) {
    let route = plan.route;
    for (line, host) in Flat::<C>::under(route.line).rev() {
        let closes = if host == NONE {
            route.renews == Renews::All
        } else {
            let is_lowest = |id| StateId::__within(id, host) && members.leave_with(route, place, id, host);
            let leaves_later = |lower, id| lower > place && lower < route.leaves && StateId::__within(id, host);
            members.at(place).is_some_and(is_lowest) || plan.opening.reopens(line) && !members.any(leaves_later)
        };
        if closes {
            close(object, line, route.to, cx);
        }
    }
}

#[inline]
fn close<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, line: usize, to: Id<C>, cx: &mut Cx) {
    let state = object.state();
    let Some(id) = state.members(line).current else { return };
    if !matches!(state.mark(line).phase, Phase::Pending | Phase::Closed) {
        if state.leaving(line) == 0 {
            C::dispatch_exit(object, id, to, cx);
        }
        C::dispatch_exit_families(object, id, |_, _| false, cx);
        claim_requests(object, line);
    }
    C::__state_mut(object).close(line);
}

/// Pauses each region whose host will be only on the stack.
#[inline(always)]
pub fn pause_with<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, plan: &Plan<C>, cx: &mut Cx) {
    let route = plan.route;
    if route.line > 0 {
        // A state that is left before its `resume` is owed none, whatever nests in its `exit`.
        return C::__state_mut(object).set_phase(route.line, Phase::Live);
    }
    for (line, host) in Flat::<C>::under(0).rev().filter(|&(line, host)| host != NONE && !plan.opening.reopens(line)) {
        let state = object.state();
        let is_covered = |_: &Id<C>| !StateId::__within(route.to, host) && state.keeps(route, host);
        let Some(id) = state.live_id(line).filter(is_covered) else { continue };
        let phase = state.mark(line).phase;
        if phase == Phase::Live && state.leaving(line) == 0 {
            C::dispatch_pause(object, id, route.to, cx);
            claim_requests(object, line);
        }
        C::__state_mut(object).set_phase(line, if phase == Phase::Pending { Phase::Closed } else { Phase::Paused });
    }
}

/// A transition into a region that its own hooks have asked for, through any helper, must not bring its host back.
#[inline(always)]
fn claim_requests<C: Stateful>(object: &mut C, line: usize) {
    let region = Flat::<C>::region(line).key;
    let waiting = C::__state_mut(object).deferred.all_mut().iter_mut().flatten();
    for request in waiting.filter(|request| Flat::<C>::is_inside(request.named, region)) {
        request.manner = request.manner.on_behalf_of(line);
    }
}
