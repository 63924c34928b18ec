//! Makes another state current, and keeps what belongs to the families that stay.

use super::class::{Flat, Id, Inbox, State, Stateful};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::members::BEGIN;
use crate::storage::frames::Frames;
use crate::storage::layout::Layout;
use crate::storage::part::{Cell, Part, Row};
use crate::storage::slots::Slots;

/// The two ends of a transition.
#[derive(Clone, Copy)]
pub(crate) struct Route<I> {
    pub from: Option<I>,
    pub to: I,
    /// The key of a family that is left and entered even if it holds both ends, or `NONE`.
    pub afresh: u16,
}

impl<I: StateId> Route<I> {
    #[inline(always)]
    pub fn keeps(self, family: u16) -> bool {
        stays_from(family, self.from, self.to, self.afresh)
    }
}

/// Whether a family is neither left nor entered on the way from one state to another.
#[inline(always)]
pub fn stays<I: StateId>(family: u16, from: I, to: I, afresh: u16) -> bool {
    I::__within(from, family)
        && I::__within(to, family)
        && !(from == to && I::__key(to) == family)
        && (afresh == NONE || !I::__CATALOG.is_within(family, afresh))
}

/// The same where there may be no state to come from.
#[inline(always)]
pub fn stays_from<I: StateId>(family: u16, from: Option<I>, to: I, afresh: u16) -> bool {
    matches!(from, Some(from) if stays(family, from, to, afresh))
}

impl<C: Stateful> State<C> {
    #[inline]
    pub(crate) fn assemble(id: Id<C>, inbox: &mut Inbox<C>) -> Self {
        Self {
            __flat: Layout::assemble(id, inbox),
            timers: Row::BLANK,
            position: Part::new(Flat::<C>::label_start(id, BEGIN)),
            clock: Part::new(0.0),
            calls: Row::BLANK,
            frames: Frames::EMPTY,
            alarms: Row::BLANK,
            switches: Row::BLANK,
            remainders: Row::BLANK,
            memories: Row::BLANK,
            guard: Part::new(0),
            _sized: (),
        }
    }

    /// Adds the `Default` of all data that the route needs and that is neither supplied nor kept. Fails with the key
    /// of a state whose data has none.
    #[inline(always)]
    pub(crate) fn fill(route: Route<Id<C>>, inbox: &mut Inbox<C>) -> Result<(), u16> {
        for slot in 0..Inbox::<C>::LEN {
            if let Some(key) = Flat::<C>::datum_at(route.to, slot)
                && inbox.slot(slot).is_none()
                && !route.keeps(key)
            {
                *inbox.slot(slot) = Some(Flat::<C>::default_datum(key).ok_or(key)?);
            }
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn prepare(route: Route<Id<C>>, inbox: &mut Inbox<C>) {
        if let Err(key) = Self::fill(route, inbox) {
            no_data(key, route.to);
        }
    }

    /// Makes `to` the current state. The inbox must have been prepared for a move from `from`.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn switch(&mut self, from: Id<C>, to: Id<C>, afresh: u16, label: u16, inbox: &mut Inbox<C>) {
        // An exit hook may have assigned to the field, so what was to be kept may be gone.
        let route = |state: &Self| Route { from: Some(state.id()), to, afresh };
        if const { <Flat<C> as Layout>::Timers::LEN + <Flat<C> as Layout>::Alarms::LEN > 0 } {
            self.stop_timers(route(self));
        }
        if const { <Flat<C> as Layout>::Memories::LEN > 0 } {
            self.remember(to);
        }
        if const { <Flat<C> as Layout>::Switches::LEN > 0 } {
            self.switches = Row::BLANK;
        }
        if const { <Flat<C> as Layout>::Position::USED } {
            self.start_code(to, label);
        }
        if const { Inbox::<C>::LEN == 0 } {
            self.__flat = Layout::assemble(to, inbox);
            return;
        }
        if self.id() != from {
            Self::prepare(route(self), inbox);
        }
        let mut old = Layout::dismantle(&mut self.__flat);
        for slot in 0..Inbox::<C>::LEN {
            if inbox.slot(slot).is_none() && Flat::<C>::datum_at(to, slot).is_some() {
                *inbox.slot(slot) = old.slot(slot).take();
            }
        }
        self.__flat = Layout::assemble(to, inbox);
        // Dropped last, so that a panic in a `Drop` finds the new state whole.
        for slot in (0..Inbox::<C>::LEN).rev() {
            *old.slot(slot) = None;
        }
    }

    /// Stops the timers of the families that the route does not keep.
    #[inline(always)]
    fn stop_timers(&mut self, route: Route<Id<C>>) {
        for (slot, timer) in self.timers.all_mut().iter_mut().enumerate() {
            if !Flat::<C>::timer_at(route.to, slot).is_some_and(|key| route.keeps(key)) {
                *timer = 0.0;
            }
        }
        for (alarm, function) in self.alarms.all_mut().iter_mut().zip(Flat::<C>::TIMER_FUNCTIONS) {
            if function.owner != NONE && !route.keeps(function.owner) {
                *alarm = Cell::BLANK;
            }
        }
        self.trim_remainders();
    }
}

#[cold]
#[track_caller]
fn no_data<I: StateId>(key: u16, to: I) -> ! {
    panic!("cannot enter `{to}`: the data of `{}` has no `Default`, so it must be supplied", I::__CATALOG.name(key))
}
