//! The hooks of the regions that a move of their host's line closes, pauses or brings to life.

use crate::engine::guard::{LOCKED, Nested};
use crate::engine::hooks::Hooks;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::state::route::Route;
use crate::storage::layout::Layout;
use crate::storage::marks::Phase;
use crate::storage::tree::Tree;

/// Each region under `above` in the order of entry hooks, with the family on that line which it lives and dies with.
#[inline(always)]
pub fn under<C: Stateful>(above: usize) -> impl DoubleEndedIterator<Item = (usize, u16)> {
    let lines = Flat::<C>::ENTRY_ORDER.iter().map(|&line| usize::from(line));
    lines.filter_map(move |line| Some((line, Flat::<C>::region(Flat::<C>::branch(line, above)?).host)))
}

#[inline(always)]
fn is_reopened<C: Stateful>(line: usize, reopens: usize) -> bool {
    reopens > 0 && Flat::<C>::region(line).way.contains(&(reopens as u8))
}

/// Whether a region with this host closes along with the line's member at `place`.
#[inline(always)]
pub fn closes<C: Stateful>(state: &State<C>, route: Route<Id<C>>, place: usize, host: u16) -> bool {
    host != NONE && state.leaves_with(route, place, host)
}

#[inline(always)]
pub fn close_with<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    route: Route<Id<C>>,
    place: usize,
    reopens: usize,
    cx: &mut Cx,
) {
    for (line, host) in under::<C>(route.line).rev() {
        let state = object.state();
        let is_last_in_host =
            || !state.members(route.line).any(|lower, id| lower > place && StateId::__within(id, host));
        if closes(state, route, place, host) || is_reopened::<C>(line, reopens) && is_last_in_host() {
            close(object, line, route.to, cx);
        }
    }
}

#[inline]
pub fn close<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, line: usize, to: Id<C>, cx: &mut Cx) {
    let (Some(id), mark) = (object.state().members(line).current, object.state().mark(line)) else { return };
    if mark.phase != Phase::Pending {
        if mark.leaving == 0 {
            C::dispatch_exit(object, id, to, cx);
        }
        C::dispatch_exit_families(object, id, |_, _, _| false, cx);
    }
    C::__state_mut(object).close(line);
}

/// Pauses each region whose host will be only on the stack.
#[inline(always)]
pub fn pause_with<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, route: Route<Id<C>>, reopens: usize, cx: &mut Cx) {
    if const { !Flat::<C>::HAS_STACK } || route.line > 0 {
        return;
    }
    for (line, host) in under::<C>(0).rev().filter(|&(line, host)| host != NONE && !is_reopened::<C>(line, reopens)) {
        let state = object.state();
        let Some(id) = state.live_id(line).filter(|_| !StateId::__within(route.to, host) && state.keeps(route, host))
        else {
            continue;
        };
        match state.mark(line).phase {
            Phase::Pending => C::__state_mut(object).close(line),
            Phase::Live if state.mark(line).leaving == 0 => C::dispatch_pause(object, id, route.to, cx),
            Phase::Live | Phase::Paused | Phase::Waking => {}
        }
        C::__state_mut(object).change_mark(line, |mark| mark.phase = Phase::Paused);
    }
}

/// Runs the hooks that the regions under `above` are owed. That line has just left `from`.
#[inline(always)]
pub fn settle<C: Hooks<Cx>, Cx: ?Sized>(nested: &mut Nested<C>, above: usize, from: Id<C>, cx: &mut Cx) {
    for (line, _) in under::<C>(above) {
        let state = nested.object.state();
        if matches!(state.mark(line).phase, Phase::Pending | Phase::Waking)
            && state.mark(Flat::<C>::region(line).above).phase == Phase::Live
        {
            wake(nested, line, from, cx);
        }
    }
}

#[inline]
fn wake<C: Hooks<Cx>, Cx: ?Sized>(nested: &mut Nested<C>, line: usize, from: Id<C>, cx: &mut Cx) {
    let state = C::__state_mut(nested.object);
    let (Some(id), phase) = (state.live_id(line), state.mark(line).phase) else { return };
    state.change_mark(line, |mark| mark.phase = Phase::Live);
    if phase == Phase::Waking {
        return C::dispatch_resume(nested.object, from, id, cx);
    }
    nested.set_guard(LOCKED);
    C::dispatch_enter_families(nested.object, id, |_, _, _| false, cx);
    nested.set_guard(nested.outer_depth + 1);
    C::dispatch_enter(nested.object, None, id, cx);
}
