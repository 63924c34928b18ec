//! Goes through the lines of an object whose handlers may move them on the way.

use crate::state::class::{Flat, Id, State, Stateful};
use crate::storage::layout::Layout;
use crate::storage::part::Row;
use crate::storage::tree::Tree;

/// `None` for a region that is closed or paused.
#[inline(always)]
pub fn live_id<C: Stateful>(object: &C, line: usize) -> Option<Id<C>> {
    object.state().live_id(line)
}

/// The same in an `update`.
#[inline(always)]
pub fn updated_id<C: Stateful>(object: &C, line: usize) -> Option<Id<C>> {
    object.state().updated_id(line)
}

/// How often each line had moved at some moment. A class with one line keeps no count, and so sees no move.
pub(crate) struct Moment<C: Stateful>(<Flat<C> as Layout>::Marks);

impl<C: Stateful> Clone for Moment<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Stateful> Copy for Moment<C> {}

impl<C: Stateful> Moment<C> {
    #[inline(always)]
    pub fn of(state: &State<C>) -> Self {
        Self(state.marks)
    }

    #[inline(always)]
    pub fn has_moved(&self, state: &State<C>, line: usize) -> bool {
        (const { Flat::<C>::HAS_REGIONS }) && state.mark(line).moves != self.0.all()[line].moves
    }

    /// The state of a live line that has not moved since.
    #[inline(always)]
    pub fn unmoved_id(&self, state: &State<C>, line: usize) -> Option<Id<C>> {
        state.live_id(line).filter(|_| !self.has_moved(state, line))
    }
}

/// One call of a function that has versions in several lines.
pub struct Round<C: Stateful> {
    began: Moment<C>,
    is_handled: bool,
}

impl<C: Stateful> Round<C> {
    #[inline(always)]
    pub fn begin(object: &C) -> Self {
        Self { began: Moment::of(object.state()), is_handled: false }
    }

    /// The state in which to look for the line's version. A line that has moved earlier in the call is passed over.
    #[inline(always)]
    pub fn state(&self, object: &C, line: usize) -> Option<Id<C>> {
        self.began.unmoved_id(object.state(), line)
    }

    /// A line has a version, or ignores the function.
    #[inline(always)]
    pub fn handle(&mut self) {
        self.is_handled = true;
    }

    #[inline(always)]
    pub fn needs_global_version(&self) -> bool {
        !self.is_handled
    }
}
