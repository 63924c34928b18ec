//! What generated code asks as it goes through the lines, in `update` and in a function.

use super::regions::{closes, under};
use super::requests::{Way, pop_route, route};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::state::route::Route;
use crate::state::target::Target;
use crate::storage::layout::Layout;
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::tree::Tree;

pub type Marks<C> = <Flat<C> as Layout>::Marks;

/// `None` for a region that is closed or paused.
#[inline(always)]
pub fn live_id<C: Stateful>(object: &C, line: usize) -> Option<Id<C>> {
    object.state().live_id(line)
}

/// To compare with later.
#[inline(always)]
pub fn marks<C: Stateful>(object: &C) -> Marks<C> {
    object.state().marks
}

#[inline(always)]
fn has_moved<C: Stateful>(state: &State<C>, earlier: &Marks<C>, line: usize) -> bool {
    state.mark(line).moves != earlier.all()[line].moves
}

/// The state of a live line that has not moved since `earlier`.
#[inline(always)]
pub fn unmoved_id<C: Stateful>(object: &C, earlier: &Marks<C>, line: usize) -> Option<Id<C>> {
    object.state().live_id(line).filter(|_| !has_moved(object.state(), earlier, line))
}

/// Whether a candidate of the block of the state `home`, which is `NONE` for a global one, is tried for this target.
#[inline]
pub fn is_tried<C: Stateful>(object: &C, home: u16, target: u16) -> bool {
    !keeps_out(object, home, target) && shield(object, home, moved_line(object.state(), target).0).is_none()
}

/// The same for a pop.
#[inline]
pub fn is_pop_tried<C: Stateful>(object: &C, home: u16) -> bool {
    matches!(object.state().stack.all(), [Some(_), ..]) && shield(object, home, 0).is_none()
}

/// Whether the object is in this family, and `home` is not.
#[inline]
pub(crate) fn keeps_out<C: Stateful>(object: &C, home: u16, family: u16) -> bool {
    object.state().is_in(family) && !Flat::<C>::is_inside(home, family)
}

/// An uninterruptible family on this line that the object is in, and `home` is not.
#[inline]
pub(crate) fn shield<C: Stateful>(object: &C, home: u16, line: usize) -> Option<u16> {
    let mut families = Flat::<C>::UNINTERRUPTIBLE.iter().copied();
    families.find(|&family| Flat::<C>::line_of(family) == line && keeps_out(object, home, family))
}

/// The line that a `goto` moves, and the state that it names there.
#[inline(always)]
fn moved_line<C: Stateful>(state: &State<C>, target: u16) -> (usize, u16) {
    match Flat::<C>::line_of(target) {
        line if state.live_id(line).is_some() => (line, target),
        line => {
            let first = Flat::<C>::region(state.first_to_open(line));
            (first.above, first.host)
        }
    }
}

/// Whether a transition to the state `target` moves the line of `family`, and ends inside that family.
#[inline]
pub fn leads_into<C: Stateful>(object: &C, target: u16, family: u16) -> bool {
    let state = object.state();
    StateId::__within(state.aim_at(moved_line(state, target).1, NONE).to, family)
}

/// The same for a pop.
#[inline]
pub fn pops_into<C: Stateful>(object: &C, family: u16) -> bool {
    pop_route(object.state()).is_some_and(|route| StateId::__within(route.to, family))
}

/// Whether an automatic push or replacement is to be skipped, as its target is paused or there is no room.
#[inline]
pub fn can_stack<C: Stateful>(object: &C, target: u16, way: Way) -> bool {
    let (state, to) = (object.state(), object.state().aim_at(target, NONE).to);
    let fits = route(state, 0, to, way).leaves > 0 || state.height(0) < <Flat<C> as Layout>::Stack::LEN;
    fits && state.paused().all(|paused| paused != to)
}

/// Whether the transition leaves alone every state that has been entered since `earlier`. `NONE` stands for a pop.
#[inline(always)]
pub fn spares_fresh<C: Stateful>(object: &C, earlier: &Marks<C>, target: u16, way: Way) -> bool {
    object.state().marks == *earlier || spares_moved_lines(object.state(), earlier, target, way)
}

#[inline(never)]
fn spares_moved_lines<C: Stateful>(state: &State<C>, earlier: &Marks<C>, target: u16, way: Way) -> bool {
    let toward = |(line, key)| route(state, line, state.aim_at(key, NONE).to, way);
    let route: Option<Route<_>> =
        if target == NONE { pop_route(state) } else { Some(toward(moved_line(state, target))) };
    route.is_some_and(|route| {
        let is_fresh = |line| state.line(line).is_some() && has_moved(state, earlier, line);
        let is_left = |(line, host)| is_fresh(line) && (0..route.leaves).any(|place| closes(state, route, place, host));
        !has_moved(state, earlier, route.line) && !under::<C>(route.line).any(is_left)
    })
}

/// The key of the state that a condition has picked.
#[inline(always)]
pub fn named<C: Stateful>(_: &C, target: &impl Target<C>) -> u16 {
    Target::__named(target)
}

/// Whether that state extends `family`, or is in a region that it hosts.
#[inline(always)]
pub fn lies_in<C: Stateful>(_: &C, target: &impl Target<C>, family: u16) -> bool {
    Flat::<C>::is_inside(Target::__named(target), family)
}
