//! What generated code calls for `goto`, `push_state`, `replace_state`, `pop_state` and `start`.

use super::guard::Moving;
use super::inlining::{InlinedIfOptimized, LeftToOptimizer, copies_transitions};
use super::moves::arrive;
use super::requests::{handle, handle_any, take_deferred};
use crate::engine::hooks::Hooks;
use crate::meta::cause::{Cause, Origin};
#[cfg(feature = "host")]
use crate::meta::notice::Notice;
use crate::meta::way::Way;
use crate::state::class::{Flat, Id, Stateful};
use crate::state::history::may_recall;
use crate::state::relay::{Relayed, Resupply};
use crate::state::target::{Resumed, Target, request_for};
use crate::storage::layout::Request;
use crate::storage::marks::Phase;
use crate::storage::tree::Tree;

#[inline(always)]
#[track_caller]
pub fn goto<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, cx: &mut Cx) {
    transit(object, target, Way::Goto, Cause::Goto, cx);
}

/// The `goto` of a `dyn` class trait.
#[track_caller]
pub fn goto_relayed<C: Hooks<Cx>, Cx: ?Sized, Known: Stateful>(
    object: &mut C,
    target: Relayed<Known>,
    supply: Resupply<Known, C>,
    cx: &mut Cx,
) {
    #[cfg(feature = "host")]
    start_if_late(object, cx);
    handle_any(object, target.into_request(supply, Origin::of_caller(Cause::Goto)), cx);
}

/// Tells whether there was a state to resume.
#[inline(always)]
#[track_caller]
pub fn pop<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) -> bool {
    let can_resume = object.state().pop_route().is_some();
    transit(object, Resumed, Way::Pop, Cause::Goto, cx);
    can_resume
}

#[inline(always)]
#[track_caller]
pub fn transit<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>>(object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx) {
    #[cfg(feature = "host")]
    start_if_late(object, cx);
    if const { copies_transitions::<C>() } {
        <dyn Asker<C, Cx, T>>::ask(&InlinedIfOptimized, object, target, way, cause, cx);
    } else {
        <dyn Asker<C, Cx, T>>::ask(&LeftToOptimizer, object, target, way, cause, cx);
    }
}

/// Generic over the target, so that there can be a copy for each state, in which the target is a constant.
trait Asker<C, Cx: ?Sized, T> {
    #[track_caller]
    fn ask(&self, object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx);
}

impl<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>> Asker<C, Cx, T> for InlinedIfOptimized {
    #[inline(always)]
    fn ask(&self, object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx) {
        let (request, to) = request_for(target, way, Origin::of_caller(cause));
        handle(object, request, to, const { may_recall::<Flat<C>>(T::__KEY) }, cx);
    }
}

impl<C: Hooks<Cx>, Cx: ?Sized, T: Target<C>> Asker<C, Cx, T> for LeftToOptimizer {
    #[inline]
    fn ask(&self, object: &mut C, target: T, way: Way, cause: Cause, cx: &mut Cx) {
        let (request, to) = request_for(target, way, Origin::of_caller(cause));
        let may_recall = const { may_recall::<Flat<C>>(T::__KEY) };
        <dyn Handler<C, Cx>>::handle(&InlinedIfOptimized, object, request, to, may_recall, cx);
    }
}

/// Without optimization, all the targets of a class share one copy of the transition.
trait Handler<C: Hooks<Cx>, Cx: ?Sized> {
    #[track_caller]
    fn handle(&self, object: &mut C, request: Request<Flat<C>>, to: Id<C>, may_recall: bool, cx: &mut Cx);
}

impl<C: Hooks<Cx>, Cx: ?Sized> Handler<C, Cx> for InlinedIfOptimized {
    #[inline(always)]
    fn handle(&self, object: &mut C, request: Request<Flat<C>>, to: Id<C>, may_recall: bool, cx: &mut Cx) {
        handle(object, request, to, may_recall, cx);
    }
}

/// An engine starts its objects, but a game may get to one first. No state is left that has not been entered.
#[cfg(feature = "host")]
#[inline(always)]
fn start_if_late<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    #[cold]
    #[inline(never)]
    fn start_late<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
        start(object, cx);
    }

    if !C::__has_started(object) {
        start_late(object, cx);
    }
}

#[inline]
pub fn start<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    #[cfg(feature = "host")]
    C::__notify(object, Notice::Starting);
    let state = C::__state_mut(object);
    let id = state.id();
    for (line, _) in Flat::<C>::under(0) {
        if state.live_id(line).is_some() {
            state.set_phase(line, Phase::Pending);
        }
    }
    let mut moving = Moving::begin(object, 0);
    arrive(&mut moving, id, cx);
    take_deferred(moving.object, cx);
    moving.finish();
}
