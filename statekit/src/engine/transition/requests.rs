//! Decides what becomes of a request: it waits, does nothing, or is a move of one line.

use super::guard::{self, LOCKED, Moving};
use super::moves::make;
use crate::engine::hint::rarely;
use crate::engine::hooks::Hooks;
use crate::id::StateId;
use crate::meta::catalog::{NONE, Names};
use crate::meta::cause::Origin;
use crate::meta::way::Way;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::state::plan::Plan;
use crate::state::supplies::required;
use crate::storage::authored::Authored;
use crate::storage::layout::{GuardLayout, Layout, Request};
use crate::storage::manner::Manner;
use crate::storage::many::Many;
use crate::storage::marks::Phase;
use crate::storage::part::Part;
use crate::storage::trail::WATCHED;
use crate::storage::tree::Tree;

/// `to` and `may_recall` follow from the request, and are constants where its target is.
#[inline(always)]
#[track_caller]
pub fn handle<C: Hooks<Cx>, Cx: ?Sized>(
    object: &mut C,
    request: Request<Flat<C>>,
    to: Id<C>,
    may_recall: bool,
    cx: &mut Cx,
) {
    let state = object.state();
    let depth = if const { <Flat<C> as GuardLayout>::Guard::USED } { state.__main.guard.get() } else { 0 };
    let is_entangled = const { can_be_entangled::<C>() } && depth > 0;
    if is_entangled || const { Flat::<C>::HAS_REGIONS } && !state.is_running(Flat::<C>::line_of(request.named)) {
        rarely();
        return handle_any(object, request, cx);
    }
    if const { can_be_entangled::<C>() } {
        // It is so already. Saying it lets the optimizer drop every later test for it.
        C::__state_mut(object).clear_pending();
    } else if depth >= WATCHED {
        rarely();
        guard::watch::<C>(depth, request.named);
    }
    if let Some(plan) = plan_on_its_line(object, request, to, may_recall) {
        carry_out(object, plan, cx);
    }
}

/// Whether a request can meet a move that it redirects, or has to wait for.
const fn can_be_entangled<C: Stateful>() -> bool {
    <Flat<C> as GuardLayout>::Leaving::USED || <Flat<C> as Layout>::Deferred::LEN > 0
}

/// As `handle`, for any request, in one copy for the class.
#[inline(never)]
#[track_caller]
pub fn handle_any<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, request: Request<Flat<C>>, cx: &mut Cx) {
    let state = C::__state_mut(object);
    match state.__main.guard.get() {
        LOCKED => return request.wait_in(&mut state.deferred),
        depth @ WATCHED.. => guard::watch::<C>(depth, request.named),
        _ => {}
    }
    let to = Flat::<C>::entered(request.named).expect("a target can be entered");
    let line = Flat::<C>::line_of(request.named);
    let plan = if line == 0 || state.live_id(line).is_some() {
        plan_on_its_line(object, request, to, true)
    } else {
        plan_through_host(state, request, to)
    };
    match plan {
        Some((plan, _)) if line > 0 && object.state().mark(plan.route.line).phase == Phase::Pending => {
            choose_start(C::__state_mut(object), plan);
        }
        Some(plan) => carry_out(object, plan, cx),
        None => {}
    }
}

type Planned<C> = Option<(Plan<C>, Origin)>;

#[inline(always)]
#[track_caller]
fn plan_on_its_line<C: Stateful>(object: &mut C, request: Request<Flat<C>>, to: Id<C>, may_recall: bool) -> Planned<C> {
    let state = C::__state_mut(object);
    let Request { way, manner, origin, .. } = request;
    if const { Flat::<C>::HAS_STACK } {
        if way == Way::Pop {
            return Some((Plan::along(state.pop_route()?), origin));
        }
        refuse_stacking_in_region::<C>(&request, to);
    }
    let plan = state.plan(request, to, may_recall);
    let route = plan.route;
    if manner.has(Manner::STAYS)
        && let Some(line) = state.line_mut(route.line).filter(|line| line.id() == route.to)
        && plan.authored.get().is_none_or(|name| line.authored.get() == Some(name))
    {
        if plan.label != NONE {
            line.start_code(route.to, plan.label);
        }
        return None;
    }
    if const { Flat::<C>::HAS_STACK } && !state.has_room_for(route) {
        stack_is_full(state, route.to);
    }
    Some((plan, origin))
}

/// A region that is not live cannot have its own host entered again.
#[track_caller]
fn plan_through_host<C: Stateful>(state: &State<C>, request: Request<Flat<C>>, to: Id<C>) -> Planned<C> {
    refuse_stacking_in_region::<C>(&request, to);
    let asker = request.manner.line();
    if asker > 0 && Flat::<C>::is_inside(Flat::<C>::region(asker).key, state.first_to_enter(request.named)) {
        return None;
    }
    let origin = request.origin;
    Some((required(state.plan_through_host(request, to)), origin))
}

#[inline(always)]
#[track_caller]
fn carry_out<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, (mut plan, origin): (Plan<C>, Origin), cx: &mut Cx) {
    required(object.state().complete(&mut plan));
    let mut moving = Moving::begin(object, plan.route.line);
    make(&mut moving, &mut plan, origin, cx);
    take_deferred(moving.object, cx);
    moving.finish();
}

/// For a region whose entry hooks have yet to run. No hook is owed for the old start, but the families that hold both
/// starts keep their data.
#[track_caller]
fn choose_start<C: Stateful>(state: &mut State<C>, mut plan: Plan<C>) {
    required(state.complete(&mut plan));
    let route = plan.route;
    for (inner, host) in Flat::<C>::under(route.line) {
        if state.line(inner).is_some() && !state.keeps(route, host) {
            state.close(inner);
        }
    }
    if let Some(from) = state.live_id(route.line) {
        state.switch(from, &mut plan);
    }
}

/// Makes the transitions that have had to wait. They count as nested in the one that is ending.
#[inline(always)]
#[track_caller]
pub fn take_deferred<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    if const { <Flat<C> as Layout>::Deferred::LEN > 0 } && object.state().deferred.all()[0].is_some() {
        take_each_deferred(object, cx);
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn take_each_deferred<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    // They would redirect a move that is still in its `exit`, so they are left to that one.
    while (0..=Flat::<C>::REGIONS.len()).all(|line| object.state().leaving(line) == 0)
        && let Some(request) = Request::take_from(C::__state_mut(object).deferred.all_mut())
    {
        handle_any(object, request, cx);
    }
}

#[inline(always)]
#[track_caller]
fn refuse_stacking_in_region<C: Stateful>(request: &Request<Flat<C>>, to: Id<C>) {
    let is_allowed = request.way == Way::Goto || Flat::<C>::line_of(request.named) == 0;
    assert!(is_allowed, "`{to}` is in a region, and the stack is the main line's; use `goto`");
}

#[cold]
#[track_caller]
fn stack_is_full<C: Stateful>(state: &State<C>, to: Id<C>) -> ! {
    let stack = Names(state.paused().chain([state.id()]).map(|id| id.name()));
    let class = Id::<C>::__CATALOG.class;
    panic!("cannot push `{to}` onto {stack}: `{class}` has `stack = {}`", <Flat<C> as Layout>::Stack::LEN)
}
