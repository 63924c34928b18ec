//! Makes another state current, and keeps what belongs to the families that stay.

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::route::{Route, prepare, stays};
use crate::storage::clock::Countdown;
use crate::storage::layout::{Layout, Line, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::tree::Tree;

impl<C: Stateful> State<C> {
    /// The inbox must have been prepared for a move from `from`.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn switch(&mut self, from: Id<C>, route: Route<Id<C>>, label: u16, inbox: &mut Inbox<C>) {
        // An exit hook may have assigned to the field, so what was to be kept may be gone.
        if const { Inbox::<C>::LEN > 0 } && self.line(route.line).is_some_and(|line| line.id() != from) {
            prepare::<C>(route.to, inbox, |key| self.keeps(route, key));
        }
        if const { <Flat<C> as TimerLayout>::Alarms::LEN > 0 } {
            self.stop_alarms(route.line, |state, owner| state.keeps(route, owner));
        }
        if const { <Flat<C> as Layout>::Memories::LEN > 0 } {
            self.remember(route.line, route.leaves, Some(route.to));
        }
        self.note_move(route.line);
        if const { Flat::<C>::HAS_STACK } && route.line == 0 {
            self.restack(route, label, inbox);
        } else if let Some(line) = self.line_mut(route.line) {
            replace(line, route, label, inbox);
        }
    }

    /// The line has another state, or none.
    #[inline(always)]
    pub(crate) fn note_move(&mut self, line: usize) {
        if const { Flat::<C>::HAS_REGIONS } {
            self.change_mark(line, |mark| mark.moves = mark.moves.wrapping_add(1));
        }
    }
}

/// The switch of a line that has no stack.
#[inline(always)]
fn replace<L: Layout>(line: &mut Line<L>, Route { to, afresh, .. }: Route<L::Id>, label: u16, inbox: &mut L::Inbox) {
    if const { L::Timers::LEN > 0 } {
        for slot in 0..L::Timers::LEN {
            if !L::timer_at(to, slot).is_some_and(|key| stays(key, line.id(), to, afresh)) {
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
