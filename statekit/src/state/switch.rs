//! Makes another state current, and keeps what belongs to the families that stay.

use core::mem;

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::plan::Plan;
use super::route::Route;
use super::supplies::{fill, required, resupply};
use crate::id::StateId;
use crate::storage::authored::Authored;
use crate::storage::clock::Countdown;
use crate::storage::layout::{Layout, Line, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::tree::Tree;

impl<C: Stateful> State<C> {
    /// The plan must have been completed for a move from `from`.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn switch(&mut self, from: Id<C>, plan: &mut Plan<C>) {
        let route = plan.route;
        // An exit hook may have assigned to the field, so what was to be kept may be gone.
        if const { Inbox::<C>::LEN > 0 } && self.line(route.line).is_some_and(|line| line.id() != from) {
            required(fill::<Flat<C>>(route.to, &mut plan.inbox, |key| self.keeps(route, key)));
        }
        if const { Flat::<C>::HAS_REGIONS } {
            self.drop_closed(route.line);
            self.note_move(route.line);
        }
        if const { <Flat<C> as TimerLayout>::Alarms::LEN > 0 } {
            self.stop_alarms(route.line, |state, owner| state.keeps(route, owner));
        }
        if const { <Flat<C> as Layout>::Memories::LEN > 0 } {
            self.remember(route.line, route.leaves, (!route.resumes()).then_some(route.to));
        }
        if const { Flat::<C>::HAS_STACK } && route.line == 0 {
            self.restack(route, plan.label, &mut plan.inbox);
        } else if const { !Flat::<C>::HAS_REGIONS } {
            replace(&mut self.__main, route, plan.label, &mut plan.inbox);
        } else if let Some(line) = self.line_mut(route.line) {
            replace(line, route, plan.label, &mut plan.inbox);
        }
        if const { <Flat<C> as Layout>::Authored::USED } && route.line == 0 && !route.resumes() {
            self.__main.authored = mem::replace(&mut plan.authored, Authored::NONE);
        }
        if const { Flat::<C>::HAS_REGIONS } {
            self.revive(route.line, &mut plan.opening);
            self.resupply_hosts(&mut plan.opening.host_data);
        }
    }

    /// What is left of the supplied data is for hosts that were live already.
    #[inline(always)]
    fn resupply_hosts(&mut self, host_data: &mut <Flat<C> as Layout>::HostData) {
        while let Some(&(key, _)) = host_data.all().iter().flatten().find(|(key, _)| self.is_in(*key))
            && let Some(line) = self.line_mut(Flat::<C>::line_of(key))
        {
            resupply(line, host_data);
        }
    }
}

/// The switch of a line that has no stack.
#[inline(always)]
fn replace<L: Layout>(line: &mut Line<L>, route: Route<L::Id>, label: u16, inbox: &mut L::Inbox) {
    let to = route.to;
    if const { L::Timers::LEN > 0 } {
        for slot in 0..L::Timers::LEN {
            if !L::timer_at(to, slot)
                .is_some_and(|key| StateId::__within(line.id(), key) && !route.renews(key, line.id()))
            {
                line.set_timer(slot, Countdown::FRESH);
            }
        }
    }
    if const { L::Switches::LEN > 0 } {
        line.switches = Row::BLANK;
    }
    line.start_code(to, label);
    if const { L::Inbox::LEN == 0 } {
        line.flat = L::assemble(to, inbox);
        return;
    }
    let mut old = L::dismantle(&mut line.flat);
    for slot in 0..L::Inbox::LEN {
        if inbox.slot(slot).is_none() && L::datum_at(to, slot).is_some() {
            *inbox.slot(slot) = old.slot(slot).take();
        }
    }
    line.flat = L::assemble(to, inbox);
    // Dropped last, so that a panic in a `Drop` finds the new state whole.
    for slot in (0..L::Inbox::LEN).rev() {
        *old.slot(slot) = None;
    }
}
