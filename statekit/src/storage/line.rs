//! The timers and switches of one line, and its standard traits.

use core::hash::{Hash, Hasher};

use super::authored::Authored;
use super::bits::{is_set, set_bit};
use super::clock::{Clock, Countdown};
use super::frames::Frames;
use super::layout::{Layout, Line, Paused};
use super::part::{Part, Row};
use crate::id::StateId;
use crate::meta::members::BEGIN;
use crate::time::Length;

/// Added to the position while code runs between two waits. Any transition or restart writes a
/// position without it, which is how the running code learns that it has been ended.
pub(crate) const RUNNING: u16 = 1 << 15;

/// What a line is `leaving` while its `pause` runs.
pub(crate) const PAUSING: u8 = u8::MAX;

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
            lengths: Row::BLANK,
            switches: Row::BLANK,
            position: Part::new(L::label_start(id, BEGIN)),
            clock: Part::new(0.0),
            wait_length: Part::new(Length::UNKNOWN),
            calls: Row::BLANK,
            frames: Frames::EMPTY,
            limits: Row::BLANK,
            signal: Part::new(0),
            authored: Authored::NONE,
            leaving: Part::new(0),
            guard: Part::new(0),
        }
    }

    #[inline(always)]
    pub(crate) fn id(&self) -> L::Id {
        L::id(&self.flat)
    }

    /// The `after` in this slot.
    #[inline(always)]
    pub(crate) fn timer(&self, slot: usize) -> Countdown {
        let length = self.lengths.all().get(slot).copied().unwrap_or(Length::UNKNOWN);
        Countdown { elapsed: self.timers.all()[slot].seconds(), length }
    }

    #[inline(always)]
    pub(crate) fn set_timer(&mut self, slot: usize, timer: Countdown) {
        self.timers.all_mut()[slot] = Clock::at(timer.elapsed);
        if let Some(length) = self.lengths.all_mut().get_mut(slot) {
            *length = timer.length;
        }
    }

    /// Each `after` that has begun to count in the state `id`, with the name of its state.
    pub(crate) fn running_timers(&self, id: L::Id) -> impl Iterator<Item = (&'static str, Countdown)> + Clone {
        let slots = (0..L::Timers::LEN).filter(|&slot| self.timer(slot).has_begun());
        slots.filter_map(move |slot| Some((L::Id::__CATALOG.name(L::timer_at(id, slot)?), self.timer(slot))))
    }

    /// Whether this state has turned the function off.
    #[inline(always)]
    pub(crate) fn is_off(&self, switch: usize) -> bool {
        is_set(self.switches.all(), switch)
    }

    #[inline(always)]
    pub(crate) fn set_off(&mut self, switch: usize, is_off: bool) {
        set_bit(self.switches.all_mut(), switch, is_off);
    }
}

impl<L: Layout<Frames: Clone> + Clone> Clone for Line<L> {
    /// A clone made inside a hook or a label is not itself in the middle of one.
    fn clone(&self) -> Self {
        let position = Part::new(at_rest(self.position.get()));
        Self {
            flat: self.flat.clone(),
            position,
            frames: self.frames.clone(),
            authored: self.authored.clone(),
            leaving: Part::new(0),
            guard: Part::new(0),
            ..*self
        }
    }
}

impl<L: Layout<Frames: PartialEq> + PartialEq> PartialEq for Line<L> {
    fn eq(&self, other: &Self) -> bool {
        let timers = |it: &Self| (it.timers, it.lengths, it.switches);
        let code = |it: &Self| (at_rest(it.position.get()), it.clock.get(), it.wait_length.get(), it.calls);
        self.flat == other.flat
            && timers(self) == timers(other)
            && code(self) == code(other)
            && (self.limits, self.signal.get()) == (other.limits, other.signal.get())
            && self.frames == other.frames
            && self.authored == other.authored
    }
}

// Times are never NaN.
impl<L: Layout<Frames: Eq> + Eq> Eq for Line<L> {}

impl<L: Layout<Frames: Hash> + Hash> Hash for Line<L> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.flat, at_rest(self.position.get()), self.calls.all(), &self.frames).hash(hasher);
        (Clock::at(self.clock.get()), self.wait_length.get(), self.limits.all(), self.signal.get()).hash(hasher);
        (self.timers.all(), self.lengths.all(), self.switches.all(), &self.authored).hash(hasher);
    }
}

impl<L: Layout<Frames: Clone, Inbox: Clone> + Clone> Clone for Paused<L> {
    fn clone(&self) -> Self {
        Self { id: self.id, pushed: self.pushed, data: self.data.clone(), line: self.line.clone() }
    }
}

impl<L: Layout<Frames: PartialEq, Inbox: PartialEq> + PartialEq> PartialEq for Paused<L> {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.pushed, &self.data, &self.line) == (other.id, other.pushed, &other.data, &other.line)
    }
}

impl<L: Layout<Frames: Eq, Inbox: Eq> + Eq> Eq for Paused<L> {}

impl<L: Layout<Frames: Hash, Inbox: Hash> + Hash> Hash for Paused<L> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.id, self.pushed, &self.data, &self.line).hash(hasher);
    }
}
