//! Opens and closes regions. No hook runs here.

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::route::{Route, prepare};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::storage::layout::{Layout, Line};
use crate::storage::many::Many;
use crate::storage::marks::{Mark, Phase};
use crate::storage::tree::Tree;

/// A state that a transition is to end in.
pub(crate) struct Aim<C: Stateful> {
    pub to: Id<C>,
    pub label: u16,
    pub inbox: Inbox<C>,
    /// The key of the family whose deep history has led here, or `NONE`.
    pub deep: u16,
}

impl<C: Stateful> State<C> {
    /// Where `goto` leads for a state that supplies no data. Inside the family `deep`, regions recall their states.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn aim_at(&self, key: u16, deep: u16) -> Aim<C> {
        let mut inbox = Inbox::<C>::EMPTY;
        let (to, deep) =
            self.recall(key, deep, Route::to(Flat::<C>::line_of(key), Flat::<C>::entered(key)), &mut inbox);
        Aim { to, label: NONE, inbox, deep }
    }

    #[inline(always)]
    pub(crate) fn is_host_live(&self, line: usize) -> bool {
        let host = Flat::<C>::region(line).host;
        host == NONE || self.is_in(host)
    }

    /// Of the regions that have to come to life for this one to, the outermost.
    #[inline]
    pub(crate) fn first_to_open(&self, line: usize) -> usize {
        let way = Flat::<C>::region(line).way.iter().map(|&line| usize::from(line));
        way.take_while(|&line| self.live_id(line).is_none()).last().unwrap_or(line)
    }

    /// Opens or wakes each region under `above` whose host is live. `wish` is a state that one of them is to start in.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn revive(&mut self, above: usize, deep: u16, wish: &mut Option<Aim<C>>) {
        // By line: the family whose deep history the regions under it follow.
        let mut deeps = [deep; 32];
        for line in Flat::<C>::ENTRY_ORDER.iter().map(|&line| usize::from(line)) {
            if Flat::<C>::branch(line, above).is_none() || !self.is_host_live(line) {
                continue;
            }
            // A line in its `exit` has closed these regions for good, and opens what it needs at its own switch.
            if self.mark(Flat::<C>::region(line).above).leaving != 0 {
                continue;
            }
            if self.line(line).is_none() {
                deeps[line] = self.open(line, deeps[Flat::<C>::region(line).above], wish);
            } else if const { Flat::<C>::HAS_STACK } && self.mark(line).phase == Phase::Paused {
                self.change_mark(line, |mark| mark.phase = Phase::Waking);
            }
        }
    }

    #[inline]
    #[track_caller]
    fn open(&mut self, line: usize, deep: u16, wish: &mut Option<Aim<C>>) -> u16 {
        let (key, wished) =
            (Flat::<C>::region(line).key, wish.as_ref().map(|it| Flat::<C>::line_of(StateId::__key(it.to))));
        let deep = if deep != NONE && Flat::<C>::is_inside(key, deep) { deep } else { NONE };
        let host = wished.and_then(|wished| Flat::<C>::branch(wished, line)).map(|inner| Flat::<C>::region(inner).host);
        let aim = wish.take_if(|_| wished == Some(line)).unwrap_or_else(|| self.aim_at(host.unwrap_or(key), deep));
        self.open_at(line, aim)
    }

    /// Gives the aim's `deep`.
    #[inline]
    #[track_caller]
    pub(crate) fn open_at(&mut self, line: usize, Aim { to, label, mut inbox, deep }: Aim<C>) -> u16 {
        prepare::<C>(to, &mut inbox, |_| false);
        self.remember(line, 0, Some(to));
        self.regions.all_mut()[line - 1].insert(Line::new(to, &mut inbox)).start_code(to, label);
        self.note_move(line);
        self.change_mark(line, |mark| mark.phase = Phase::Pending);
        deep
    }

    #[inline]
    pub(crate) fn close(&mut self, line: usize) {
        self.remember(line, 1, None);
        self.stop_alarms(line, |_, _| false);
        self.note_move(line);
        self.change_mark(line, |mark| (mark.phase, mark.leaving) = (Phase::Live, 0));
        self.regions.all_mut()[line - 1] = None;
    }

    /// For a state that has been made, cloned or loaded, in which no hook is owed.
    #[inline]
    pub(crate) fn come_to_rest(&mut self) {
        for line in [0].iter().chain(Flat::<C>::ENTRY_ORDER).map(|&line| usize::from(line)) {
            let phase = if line == 0 || self.is_host_live(line) { Phase::Live } else { Phase::Paused };
            self.change_mark(line, |mark| *mark = Mark { phase, leaving: 0, ..*mark });
        }
    }
}
