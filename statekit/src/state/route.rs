//! What a transition leaves and what it keeps.

use super::class::{Flat, Id, State, Stateful};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::way::Way;
use crate::storage::layout::Layout;
use crate::storage::line::PAUSING;
use crate::storage::many::Many;
use crate::storage::members::Members;
use crate::storage::tree::Tree;

/// One move of one line.
#[derive(Clone, Copy)]
pub(crate) struct Route<I> {
    pub line: usize,
    /// How many of the line's members it leaves, from the current one down. With none, that one is paused.
    pub leaves: usize,
    pub to: I,
    pub way: Way,
    /// The key of the state that the target names.
    pub named: u16,
    pub renews: Renews,
}

/// The families that are left and entered even if they hold both ends of a route.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Renews {
    /// That of a state which is entered again.
    Itself,
    /// Also the named one, and those inside it.
    Named,
    All,
}

impl<I: StateId> Route<I> {
    /// A route on which nothing is kept, as into a region that opens.
    #[inline(always)]
    pub fn anew(line: usize, to: I) -> Self {
        Self { line, leaves: usize::MAX, to, way: Way::Goto, named: NONE, renews: Renews::All }
    }

    /// `to` is the paused state that then is on top.
    #[inline(always)]
    pub fn resumes(self) -> bool {
        matches!(self.way, Way::Pop)
    }

    /// Whether a family that holds `from` is neither left nor entered on the way from there.
    #[inline(always)]
    pub fn spares(self, family: u16, from: I) -> bool {
        I::__within(self.to, family) && !self.renews(family, from)
    }

    /// Whether a family that holds both ends is left and entered all the same.
    #[inline(always)]
    pub fn renews(self, family: u16, from: I) -> bool {
        I::__index(from) == I::__index(self.to) && I::__key(self.to) == family
            || match self.renews {
                Renews::Itself => false,
                Renews::Named => I::__CATALOG.is_within(family, self.named),
                Renews::All => true,
            }
    }
}

impl<L: Layout> Members<L> {
    /// Whether the family has a member now, and is not left on the route.
    #[inline(always)]
    pub(crate) fn keep(&self, route: Route<L::Id>, family: u16) -> bool {
        if const { !L::HAS_STACK } {
            return matches!(self.current, Some(from) if StateId::__within(from, family) && route.spares(family, from));
        }
        let Route { leaves, to, .. } = route;
        let is_entered_again = family == StateId::__key(to) && self.any(|place, id| place < leaves && id == to);
        self.any(|place, id| {
            StateId::__within(id, family) && (place >= leaves || !is_entered_again && route.spares(family, id))
        })
    }

    /// Whether a family of `member`, which is at this place, is left with it, as the lowest that is in it.
    #[inline(always)]
    pub(crate) fn leave_with(&self, route: Route<L::Id>, place: usize, member: L::Id, family: u16) -> bool {
        if const { !L::HAS_STACK } {
            return !route.spares(family, member);
        }
        !self.any(|lower, id| lower > place && StateId::__within(id, family)) && !self.keep(route, family)
    }
}

impl<C: Stateful> State<C> {
    #[inline(always)]
    pub(crate) fn keeps(&self, route: Route<Id<C>>, family: u16) -> bool {
        self.members(route.line).keep(route, family)
    }

    /// Whether a current state is in the family, and will be after the route without having been entered anew.
    #[inline]
    pub(crate) fn stays_in(&self, route: Route<Id<C>>, family: u16) -> bool {
        let line = Flat::<C>::line_of(family);
        let on_route = if line == route.line { family } else { Flat::<C>::host_on(route.line, line) };
        self.is_in(family) && (on_route == NONE || StateId::__within(route.to, on_route) && self.keeps(route, on_route))
    }

    /// The route to `to`, for a target that names the state `named`. It is not for a pop.
    #[inline(always)]
    pub(crate) fn route(&self, named: u16, to: Id<C>, way: Way, renews: Renews) -> Route<Id<C>> {
        let route = Route { line: Flat::<C>::line_of(named), leaves: 1, to, way, named, renews };
        if const { !Flat::<C>::HAS_STACK } || route.line > 0 {
            return route;
        }
        let members = self.members(0);
        let down_to_itself = members.highest(|_, id| id == to).map_or(0, |(place, _)| place + 1);
        let leaves = match way {
            Way::Push => self.above_push(|pushed| pushed == named).unwrap_or(0),
            Way::Replace | Way::Pop => 1,
            Way::Goto => {
                let is_wider = |pushed| renews == Renews::Named && !Id::<C>::__CATALOG.is_within(named, pushed);
                let stays_inside = |pushed| StateId::__within(to, pushed) && !is_wider(pushed);
                self.above_push(stays_inside).unwrap_or(members.height() + 1)
            }
        };
        Route { leaves: leaves.max(down_to_itself).max(self.exited()), ..route }
    }

    /// `None` if there is nothing to resume.
    #[inline(always)]
    pub(crate) fn pop_route(&self) -> Option<Route<Id<C>>> {
        let leaves = self.exited().max(1);
        let to = self.members(0).at(leaves)?;
        Some(Route { line: 0, leaves, to, way: Way::Pop, named: NONE, renews: Renews::Itself })
    }

    #[inline(always)]
    pub(crate) fn has_room_for(&self, route: Route<Id<C>>) -> bool {
        route.leaves > 0 || self.height(0) < <Flat<C> as Layout>::Stack::LEN
    }

    /// How many members have come since the last push whose family passes the test.
    #[inline(always)]
    fn above_push(&self, test: impl Fn(u16) -> bool) -> Option<usize> {
        let height = self.height(0);
        let mut found = None;
        for (level, paused) in self.stack.all().iter().enumerate() {
            if paused.as_ref().is_some_and(|paused| test(paused.pushed)) {
                found = Some(height - level);
            }
        }
        found
    }

    /// How many of the main line's members have had their `exit` in a transition that is in progress.
    #[inline(always)]
    fn exited(&self) -> usize {
        match self.leaving(0) {
            PAUSING => 0,
            count => count.into(),
        }
    }
}
