//! What a transition leaves and what it keeps, and the data that it needs.

use super::class::{Flat, Id, Inbox, State, Stateful};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::storage::layout::{DataLayout, Layout};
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
    /// `to` is the paused state that then is on top.
    pub resumes: bool,
    /// The key of a family that is left and entered even if it holds both ends, or `NONE`.
    pub afresh: u16,
}

impl<I: StateId> Route<I> {
    /// A `goto`.
    #[inline(always)]
    pub fn to(line: usize, to: I) -> Self {
        Self { line, leaves: usize::MAX, to, resumes: false, afresh: NONE }
    }
}

/// Whether a family is neither left nor entered on the way from one state to another.
#[inline(always)]
pub(crate) fn stays<I: StateId>(family: u16, from: I, to: I, afresh: u16) -> bool {
    I::__within(from, family) && I::__within(to, family) && !is_renewed(family, from, to, afresh)
}

/// Whether a family that holds both ends is left and entered all the same.
#[inline(always)]
pub(crate) fn is_renewed<I: StateId>(family: u16, from: I, to: I, afresh: u16) -> bool {
    I::__index(from) == I::__index(to) && I::__key(to) == family
        || afresh != NONE && I::__CATALOG.is_within(family, afresh)
}

impl<L: Layout> Members<L> {
    /// Whether the family has a member now, and is not left on the route.
    #[inline(always)]
    pub(crate) fn keep(&self, Route { leaves, to, afresh, .. }: Route<L::Id>, family: u16) -> bool {
        if const { !L::HAS_STACK } {
            return self.current.is_some_and(|from| stays(family, from, to, afresh));
        }
        let is_entered_again = family == StateId::__key(to) && self.any(|place, id| place < leaves && id == to);
        self.any(|place, id| match place < leaves {
            true => !is_entered_again && stays(family, id, to, afresh),
            false => StateId::__within(id, family),
        })
    }
}

impl<C: Stateful> State<C> {
    #[inline(always)]
    pub(crate) fn keeps(&self, route: Route<Id<C>>, family: u16) -> bool {
        self.members(route.line).keep(route, family)
    }

    /// Whether the family is left with the member at this place, as the lowest that is in it.
    #[inline(always)]
    pub(crate) fn leaves_with(&self, route: Route<Id<C>>, place: usize, family: u16) -> bool {
        let members = self.members(route.line);
        members.at(place).is_some_and(|id| StateId::__within(id, family))
            && !members.any(|lower, id| lower > place && StateId::__within(id, family))
            && !members.keep(route, family)
    }
}

/// Adds the `Default` of all data that `to` needs and that is neither supplied nor kept. Fails with the key of a state
/// whose data has none.
#[inline(always)]
pub(crate) fn fill<C: Stateful>(to: Id<C>, inbox: &mut Inbox<C>, keeps: impl Fn(u16) -> bool) -> Result<(), u16> {
    for slot in 0..Inbox::<C>::LEN {
        if let Some(key) = Flat::<C>::datum_at(to, slot)
            && inbox.slot(slot).is_none()
            && !keeps(key)
        {
            *inbox.slot(slot) = Some(Flat::<C>::default_datum(key).ok_or(key)?);
        }
    }
    Ok(())
}

#[inline(always)]
#[track_caller]
pub(crate) fn prepare<C: Stateful>(to: Id<C>, inbox: &mut Inbox<C>, keeps: impl Fn(u16) -> bool) {
    if let Err(key) = fill::<C>(to, inbox, keeps) {
        no_data(key, to);
    }
}

#[cold]
#[track_caller]
fn no_data<I: StateId>(key: u16, to: I) -> ! {
    panic!("cannot enter `{to}`: the data of `{}` has no `Default`, so it must be supplied", I::__CATALOG.name(key))
}
