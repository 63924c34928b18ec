//! Finds a `State`'s lines, and the states on its stack.

use super::class::{Flat, Id, State, Stateful};
use crate::id::{Includes, StateId, StateType};
use crate::storage::layout::{GuardLayout, Layout, Line, Paused};
use crate::storage::many::Many;
use crate::storage::marks::{Mark, Phase};
use crate::storage::members::Members;
use crate::storage::part::{Cell, Part, Row};
use crate::storage::tree::Tree;

impl<C: Stateful> State<C> {
    /// The current state of the region `R`, or `None` while that is not live.
    #[inline]
    pub fn id_in<R: StateType>(&self) -> Option<Id<C>>
    where
        Id<C>: Includes<R::Ids>,
    {
        self.live_id(Flat::<C>::line_of(R::__KEY)).filter(|id| id.is::<R>())
    }

    /// The current state of each live line: the main line's, then those of regions in the order of entry hooks.
    pub fn ids(&self) -> impl Iterator<Item = Id<C>> + Clone {
        [0].iter().chain(Flat::<C>::ENTRY_ORDER).filter_map(|&line| self.live_id(line.into()))
    }

    /// The paused states on the stack, from the bottom.
    #[inline]
    pub fn paused(&self) -> impl DoubleEndedIterator<Item = Id<C>> + Clone {
        self.stack.all().iter().flatten().map(|paused| paused.id)
    }

    /// Whether a paused state is `S` or extends it: one on the stack, or that of a paused region.
    #[inline]
    pub fn is_paused<S: StateType>(&self) -> bool
    where
        Id<C>: Includes<S::Ids>,
    {
        match Flat::<C>::line_of(S::__KEY) {
            0 => self.paused().any(|id| id.is::<S>()),
            line => self.mark(line).phase == Phase::Paused && self.line(line).is_some_and(|line| line.id().is::<S>()),
        }
    }

    /// `None` for a region that is closed.
    #[inline(always)]
    pub(crate) fn line(&self, line: usize) -> Option<&Line<Flat<C>>> {
        if const { !Flat::<C>::HAS_REGIONS } || line == 0 {
            Some(&self.__main)
        } else {
            self.regions.all()[line - 1].as_ref()
        }
    }

    #[inline(always)]
    pub(crate) fn line_mut(&mut self, line: usize) -> Option<&mut Line<Flat<C>>> {
        if const { !Flat::<C>::HAS_REGIONS } || line == 0 {
            Some(&mut self.__main)
        } else {
            self.regions.all_mut()[line - 1].as_mut()
        }
    }

    #[inline(always)]
    pub(crate) fn mark(&self, line: usize) -> Mark {
        self.marks.all().get(line).copied().unwrap_or(Mark::BLANK)
    }

    #[inline(always)]
    pub(crate) fn set_phase(&mut self, line: usize, phase: Phase) {
        if let Some(mark) = self.marks.all_mut().get_mut(line) {
            mark.phase = phase;
        }
    }

    /// The line has another state, or none.
    #[inline(always)]
    pub(crate) fn note_move(&mut self, line: usize) {
        if let Some(mark) = self.marks.all_mut().get_mut(line) {
            mark.moves = mark.moves.wrapping_add(1);
        }
    }

    #[inline(always)]
    pub(crate) fn leaving(&self, line: usize) -> u8 {
        if const { <Flat<C> as GuardLayout>::Leaving::USED } {
            self.line(line).map_or(0, |it| it.leaving.get())
        } else {
            0
        }
    }

    #[inline(always)]
    pub(crate) fn set_leaving(&mut self, line: usize, leaving: u8) {
        if const { <Flat<C> as GuardLayout>::Leaving::USED }
            && let Some(line) = self.line_mut(line)
        {
            line.leaving = Part::new(leaving);
        }
    }

    /// `None` for a region that is closed or paused.
    #[inline(always)]
    pub(crate) fn live_id(&self, line: usize) -> Option<Id<C>> {
        if const { !Flat::<C>::HAS_REGIONS } || line == 0 {
            return Some(self.id());
        }
        self.line(line).filter(|_| !matches!(self.mark(line).phase, Phase::Paused | Phase::Closed)).map(Line::id)
    }

    /// The same in an `update`. Only a hook that can call that could come to it in the middle of a transition.
    #[inline(always)]
    pub(crate) fn updated_id(&self, line: usize) -> Option<Id<C>> {
        let needs_phase = const { Flat::<C>::HAS_STACK || <Flat<C> as GuardLayout>::Guard::USED };
        if needs_phase { self.live_id(line) } else { self.line(line).map(Line::id) }
    }

    /// Whether the line is live, and has had all its hooks.
    #[inline(always)]
    pub(crate) fn is_running(&self, line: usize) -> bool {
        line == 0 || self.line(line).is_some() && self.mark(line).phase == Phase::Live
    }

    /// Whether a current state is in this family.
    #[inline(always)]
    pub(crate) fn is_in(&self, family: u16) -> bool {
        self.live_id(Flat::<C>::line_of(family)).is_some_and(|id| StateId::__within(id, family))
    }

    /// How many states are paused on this line.
    #[inline(always)]
    pub(crate) fn height(&self, line: usize) -> usize {
        self.members(line).height()
    }

    #[inline(always)]
    pub(crate) fn members(&self, line: usize) -> Members<Flat<C>> {
        let current = if const { Flat::<C>::HAS_REGIONS } { self.line(line).map(Line::id) } else { Some(self.id()) };
        let mut members = Members::<Flat<C>> { current, paused: Many::EMPTY };
        if const { Flat::<C>::HAS_STACK } && line == 0 {
            for level in 0..<Flat<C> as Layout>::Stack::LEN {
                members.paused.all_mut()[level] = self.stack.all()[level].as_ref().map(|paused| paused.id);
            }
        }
        members
    }

    /// Where the code of the state `id` of this line is, if that is current or paused.
    #[inline(always)]
    pub(crate) fn code_of(&self, line: usize, id: usize) -> Option<&Line<Flat<C>>> {
        let current = self.line(line).filter(|line| StateId::__index(line.id()) == id);
        current
            .or_else(|| self.stack.all().iter().flatten().find(|it| StateId::__index(it.id) == id).map(|it| &it.line))
    }

    /// The same for a state that is known to be there. `None` stands for the current one.
    #[inline(always)]
    pub(crate) fn code_mut(&mut self, line: usize, id: Option<usize>) -> &mut Line<Flat<C>> {
        let Self { __main: main, regions, stack, .. } = self;
        if const { !Flat::<C>::IS_CHART } {
            return main;
        }
        let is_paused = |paused: &&mut Paused<Flat<C>>| Some(StateId::__index(paused.id)) == id;
        match line.checked_sub(1) {
            Some(region) => regions.all_mut()[region].as_mut(),
            None => stack.all_mut().iter_mut().flatten().find(is_paused).map(|paused| &mut paused.line),
        }
        .unwrap_or(main)
    }

    /// A state with no region open.
    #[inline]
    pub(crate) fn with_main(main: Line<Flat<C>>) -> Self {
        Self {
            __main: main,
            regions: Many::EMPTY,
            stack: Many::EMPTY,
            marks: Row::BLANK,
            deferred: Many::EMPTY,
            alarms: Row::BLANK,
            memories: Row::BLANK,
            _sized: (),
        }
    }
}
