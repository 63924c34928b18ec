//! The timers of one line, and its standard traits.

use core::hash::{Hash, Hasher};

use super::frames::Frames;
use super::layout::{Layout, Line, Paused};
use super::part::{Part, Row};
use crate::id::StateId;
use crate::meta::members::BEGIN;
use crate::time::fitting;

/// Added to the position while statements run that could make a transition. Any transition or restart writes a
/// position without it, which is how the running code learns that it has been ended.
pub(crate) const RUNNING: u16 = 1 << 15;

#[inline(always)]
pub(crate) fn at_rest(position: u16) -> u16 {
    position & !RUNNING
}

impl<L: Layout> Line<L> {
    /// The inbox must hold all the data of `id`.
    #[inline]
    pub(crate) fn new(id: L::Id, inbox: &mut L::Inbox) -> Self {
        Self::with(L::assemble(id, inbox), id)
    }

    #[inline(always)]
    pub(crate) fn with(flat: L, id: L::Id) -> Self {
        Self {
            flat,
            timers: Row::BLANK,
            position: Part::new(L::label_start(id, BEGIN)),
            clock: Part::new(0.0),
            calls: Row::BLANK,
            frames: Frames::EMPTY,
            remainders: Row::BLANK,
            guard: Part::new(0),
        }
    }

    #[inline(always)]
    pub(crate) fn id(&self) -> L::Id {
        L::id(&self.flat)
    }

    /// What the `after` in this slot has counted, and its remainder.
    #[inline(always)]
    pub(crate) fn timer(&self, slot: usize) -> (f32, f32) {
        (self.timers.all()[slot], self.remainders.all().get(slot).copied().unwrap_or(0.0))
    }

    #[inline(always)]
    pub(crate) fn set_timer(&mut self, slot: usize, (time, remainder): (f32, f32)) {
        self.timers.all_mut()[slot] = time;
        if const { L::Remainders::LEN > 0 } {
            self.remainders.all_mut()[slot] = fitting(remainder, time);
        }
    }

    /// Each `after` that has started to count in the state `id`, with the name of its state.
    pub(crate) fn running_timers(&self, id: L::Id) -> impl Iterator<Item = (&'static str, f32)> + Clone {
        let timers = self.timers.all().iter().enumerate().filter(|(_, time)| **time > 0.0);
        timers
            .filter_map(move |(slot, &time)| Some((L::Id::__CATALOG.name(L::timer_at(id, slot)?), time.min(f32::MAX))))
    }
}

impl<L: Layout<Frames: Clone> + Clone> Clone for Line<L> {
    /// A clone made inside a hook or a label is not itself in the middle of one.
    fn clone(&self) -> Self {
        let position = Part::new(at_rest(self.position.get()));
        Self { flat: self.flat.clone(), position, frames: self.frames.clone(), guard: Part::new(0), ..*self }
    }
}

impl<L: Layout<Frames: PartialEq> + PartialEq> PartialEq for Line<L> {
    fn eq(&self, other: &Self) -> bool {
        let plain = |it: &Self| (it.timers, at_rest(it.position.get()), it.clock.get(), it.calls, it.remainders);
        self.flat == other.flat && plain(self) == plain(other) && self.frames == other.frames
    }
}

// Times are never NaN.
impl<L: Layout<Frames: Eq> + Eq> Eq for Line<L> {}

impl<L: Layout<Frames: Hash> + Hash> Hash for Line<L> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.flat, at_rest(self.position.get()), self.calls.all(), &self.frames).hash(hasher);
        for time in self.timers.all().iter().chain(self.remainders.all()).chain([&self.clock.get()]) {
            // Adding zero makes one of the two zeros, which are equal.
            (time + 0.0).to_bits().hash(hasher);
        }
    }
}

impl<L: Layout<Frames: Clone, Inbox: Clone> + Clone> Clone for Paused<L> {
    fn clone(&self) -> Self {
        Self { id: self.id, data: self.data.clone(), line: self.line.clone() }
    }
}

impl<L: Layout<Frames: PartialEq, Inbox: PartialEq> + PartialEq> PartialEq for Paused<L> {
    fn eq(&self, other: &Self) -> bool {
        (self.id, &self.data, &self.line) == (other.id, &other.data, &other.line)
    }
}

impl<L: Layout<Frames: Eq, Inbox: Eq> + Eq> Eq for Paused<L> {}

impl<L: Layout<Frames: Hash, Inbox: Hash> + Hash> Hash for Paused<L> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.id, &self.data, &self.line).hash(hasher);
    }
}
