//! The switch of a main line that has a stack.
//!
//! A family has one copy of its data and of its timer. The highest of its members holds them.

use core::mem;

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::route::Route;
use crate::id::StateId;
use crate::meta::way::Way;
use crate::storage::clock::Countdown;
use crate::storage::layout::{DataLayout, Layout, Line, Paused, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::Row;

impl<C: Stateful> State<C> {
    #[inline(always)]
    pub(crate) fn restack(&mut self, route: Route<Id<C>>, label: u16, inbox: &mut Inbox<C>) {
        let to = route.to;
        let before = self.members(0);
        let height = before.height();
        let remaining = (height + 1).saturating_sub(route.leaves);
        let (id, mut data, stack) =
            (self.__main.id(), DataLayout::dismantle(&mut self.__main.flat), self.stack.all_mut());
        for slot in 0..Inbox::<C>::LEN {
            let Some(key) = Flat::<C>::datum_at(to, slot) else { continue };
            let paused = stack.iter_mut().flatten().map(|paused| (paused.id, &mut paused.data));
            let mut members = [(id, &mut data)].into_iter().chain(paused);
            let held =
                members.find_map(|(id, data)| data.slot(slot).take_if(|_| Flat::<C>::datum_at(id, slot) == Some(key)));
            *inbox.slot(slot) = inbox.slot(slot).take().or(held).or_else(|| Flat::<C>::default_datum(key));
        }

        let mut line = Line { guard: self.__main.guard, ..Line::new(to, inbox) };
        match remaining.checked_sub(1).filter(|_| route.resumes()).and_then(|place| stack.get_mut(place)?.take()) {
            Some(resumed) => line = Line { flat: line.flat, guard: line.guard, ..resumed.line },
            None => line.start_code(to, label),
        }
        let mut top = Paused { id, pushed: route.named, data, line: mem::replace(&mut self.__main, line) };
        if const { Flat::<C>::SHARES_PARTS } {
            self.raise_timers(&mut top, |family| before.keep(route, family));
        }

        let stack = self.stack.all_mut();
        if route.leaves == 0 {
            stack[height] = Some(top);
            return;
        }
        let (remaining, leaving) = stack.split_at_mut(remaining.min(height));
        if let Some(Some(covered)) = remaining.last_mut().filter(|_| !route.resumes()) {
            let stays_inside = match route.way {
                Way::Goto => StateId::__within(to, covered.pushed),
                _ => Id::<C>::__CATALOG.is_within(route.named, covered.pushed),
            };
            if !stays_inside {
                covered.pushed = route.named;
            }
        }
        if const { Flat::<C>::SHARES_PARTS } {
            for member in leaving.iter_mut().flatten().chain([&mut top]) {
                remaining.iter_mut().rev().flatten().for_each(|below| hand_over(member, below));
            }
        }
        drop(top);
        leaving.iter_mut().rev().for_each(|left| *left = None);
    }

    /// Moves the timers of the families that are kept up to the new current state. `top` was current before it.
    #[inline]
    fn raise_timers(&mut self, top: &mut Paused<Flat<C>>, keeps: impl Fn(u16) -> bool) {
        let to = self.__main.id();
        let slots = 0..<Flat<C> as TimerLayout>::Timers::LEN;
        for slot in slots.filter(|&slot| Flat::<C>::timer_at(to, slot).is_some_and(&keeps)) {
            let shares =
                |member: &&mut Paused<_>| Flat::<C>::timer_at(member.id, slot) == Flat::<C>::timer_at(to, slot);
            for member in self.stack.all_mut().iter_mut().flatten().chain([&mut *top]).filter(shares) {
                move_timer(&mut member.line, &mut self.__main, slot);
            }
        }
    }
}

#[inline(always)]
fn move_timer<L: Layout>(from: &mut Line<L>, to: &mut Line<L>, slot: usize) {
    if from.timer(slot).has_begun() {
        to.set_timer(slot, from.timer(slot));
        from.set_timer(slot, Countdown::FRESH);
    }
}

/// Gives `to` what `from` holds of the families that both are in.
#[inline]
pub(crate) fn hand_over<L: Layout>(from: &mut Paused<L>, to: &mut Paused<L>) {
    for slot in (0..L::Inbox::LEN).filter(|&slot| L::datum_at(from.id, slot) == L::datum_at(to.id, slot)) {
        *to.data.slot(slot) = to.data.slot(slot).take().or(from.data.slot(slot).take());
    }
    for slot in (0..L::Timers::LEN).filter(|&slot| L::timer_at(from.id, slot) == L::timer_at(to.id, slot)) {
        move_timer(&mut from.line, &mut to.line, slot);
    }
}
