//! Turns `goto`, `push_state`, `replace_state`, `pop_state` and `start` into moves of a line.

use super::moves::{Extras, begin, take};
use super::regions::{closes, settle, under};
use crate::engine::guard::LOCKED;
use crate::engine::hooks::Hooks;
use crate::engine::trace::Stacking;
use crate::id::StateId;
use crate::meta::catalog::{NONE, Names};
use crate::meta::cause::Cause;
use crate::state::class::{Flat, Id, Inbox, State, Stateful};
use crate::state::history::is_recalled;
use crate::state::regions::Aim;
use crate::state::route::{Route, prepare};
use crate::state::target::Target;
use crate::storage::layout::Layout;
use crate::storage::many::Many;
use crate::storage::marks::{PAUSING, Phase};
use crate::storage::tree::Tree;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Goto,
    Push,
    Replace,
}

/// How many of the line's members have had their `exit` in a transition that this one redirects.
#[inline(always)]
fn exited<C: Stateful>(state: &State<C>, line: usize) -> usize {
    match state.mark(line).leaving {
        PAUSING => 0,
        count => count.into(),
    }
}

#[inline(always)]
pub(super) fn route<C: Stateful>(state: &State<C>, line: usize, to: Id<C>, way: Way) -> Route<Id<C>> {
    let member = || state.members(line).highest(|_, id| id == to).map(|(place, _)| place + 1);
    let leaves = match way {
        Way::Goto => state.height(line) + 1,
        Way::Push => member().unwrap_or(0),
        Way::Replace => member().unwrap_or(1),
    };
    Route { leaves: leaves.max(exited(state, line)), ..Route::to(line, to) }
}

#[inline(always)]
#[track_caller]
pub fn transit<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx) {
    let (state, named, mut inbox) = (object.state(), T::__named(&target), Inbox::<C>::EMPTY);
    let (mut to, label) = T::__aim(target, &mut inbox);
    let (named, mut deep) = (if named == NONE { StateId::__key(to) } else { named }, NONE);
    let (line, afresh) = (Flat::<C>::line_of(named), if const { T::__REENTERS } { named } else { NONE });
    if const { T::__KEY == NONE || is_recalled::<Flat<C>>(T::__KEY) } {
        (to, deep) = state.recall(named, NONE, Route { afresh, ..route(state, line, to, way) }, &mut inbox);
    }
    let aim = Aim { to, label, inbox, deep };
    if line > 0 {
        assert!(way == Way::Goto, "`{to}` is in a region, and the stack is the main line's; use `goto`");
        if state.live_id(line).is_none() || state.mark(line).phase == Phase::Pending {
            return start_region_in(object, line, aim, afresh, cause, cx);
        }
    }
    if const { T::__STAYS } && state.live_id(line) == Some(to) {
        return C::__state_mut(object)
            .line_mut(line)
            .filter(|_| label != NONE)
            .into_iter()
            .for_each(|it| it.start_code(to, label));
    }
    let route = Route { afresh, ..route(state, line, to, way) };
    if route.leaves == 0 && state.height(0) == <Flat<C> as Layout>::Stack::LEN {
        stack_is_full(state, to);
    }
    let stacking = match way {
        Way::Goto => Stacking::NONE,
        Way::Push => Stacking::PUSH,
        Way::Replace => Stacking::REPLACE,
    };
    take(object, route, aim, Extras { reopens: 0, wish: None, cause, stacking }, cx);
}

/// For a region that is not live, or whose entry hooks have yet to run.
#[inline(never)]
#[track_caller]
fn start_region_in<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    line: usize,
    aim: Aim<C>,
    afresh: u16,
    cause: Cause,
    cx: &mut Cx,
) {
    let state = object.state();
    let (line, mut aim, reopens, mut wish) = if state.live_id(line).is_some() {
        (line, aim, 0, None)
    } else {
        let first = state.first_to_open(line);
        (Flat::<C>::region(first).above, state.aim_at(Flat::<C>::region(first).host, NONE), first, Some(aim))
    };
    let route = Route { afresh, ..route(state, line, aim.to, Way::Goto) };
    if line == 0 || state.mark(line).phase != Phase::Pending {
        return take(object, route, aim, Extras { reopens, wish, cause, stacking: Stacking::NONE }, cx);
    }
    // No hook is owed for the old start, but the families that hold both starts keep their data.
    let Some(from) = state.live_id(line) else { return };
    prepare::<C>(aim.to, &mut aim.inbox, |key| state.keeps(route, key));
    let nested = begin(object, aim.to);
    let state = C::__state_mut(nested.object);
    for (inner, host) in under::<C>(line).rev() {
        if closes(state, route, 0, host) {
            state.close(inner);
        }
    }
    state.switch(from, route, aim.label, &mut aim.inbox);
    state.revive(line, aim.deep, &mut wish);
}

#[cold]
#[track_caller]
fn stack_is_full<C: Stateful>(state: &State<C>, to: Id<C>) -> ! {
    let stack = Names(state.paused().chain([state.id()]).map(|id| id.name()));
    panic!(
        "cannot push `{to}` onto {stack}: `{}` has `stack = {}`",
        Id::<C>::__CATALOG.class,
        <Flat<C> as Layout>::Stack::LEN
    )
}

/// `None` if there is nothing to resume.
#[inline(always)]
pub(super) fn pop_route<C: Stateful>(state: &State<C>) -> Option<Route<Id<C>>> {
    let leaves = exited(state, 0).max(1);
    Some(Route { leaves, resumes: true, ..Route::to(0, state.members(0).at(leaves)?) })
}

#[inline(always)]
#[track_caller]
pub(in crate::engine) fn pop<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cause: Cause, cx: &mut Cx) -> bool {
    let Some(route) = pop_route(object.state()) else { return false };
    let aim = Aim { to: route.to, label: NONE, inbox: Inbox::<C>::EMPTY, deep: NONE };
    take(object, route, aim, Extras { reopens: 0, wish: None, cause, stacking: Stacking::POP }, cx);
    true
}

#[inline]
pub(in crate::engine) fn start<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    let id = object.state().id();
    let mut nested = begin(object, id);
    let state = C::__state_mut(nested.object);
    for line in Flat::<C>::ENTRY_ORDER.iter().map(|&line| usize::from(line)) {
        if state.live_id(line).is_some() {
            state.change_mark(line, |mark| mark.phase = Phase::Pending);
        }
    }
    nested.set_guard(LOCKED);
    C::dispatch_enter_families(nested.object, id, |_, _, _| false, cx);
    nested.set_guard(nested.outer_depth);
    C::dispatch_enter(nested.object, None, id, cx);
    settle(&mut nested, 0, id, cx);
}
