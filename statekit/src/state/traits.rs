//! The standard traits of `State`.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};

use super::abilities::{DataIsClone, DataIsDebug, DataIsEq, DataIsHash, DataIsPartialEq, InitialDataHasDefault};
use super::class::{Flat, Inbox, State};
use super::code::{Code, at_rest};
use crate::id::StateId;
use crate::storage::data::{DebugData, Initial};
use crate::storage::layout::Layout;
use crate::storage::part::{Part, Row};
use crate::storage::slots::Slots;

/// The initial state. It exists when that state's data has a `Default`.
impl<C: InitialDataHasDefault> Default for State<C> {
    #[inline]
    fn default() -> Self {
        let mut inbox = Inbox::<C>::EMPTY;
        let id = Flat::<C>::initial(&mut inbox);
        Self::assemble(id, &mut inbox)
    }
}

impl<C: DataIsClone> Clone for State<C> {
    /// A clone made inside a hook or a label is not itself in the middle of one.
    fn clone(&self) -> Self {
        Self {
            __flat: self.__flat.clone(),
            position: Part::new(at_rest(self.position.get())),
            frames: self.frames.clone(),
            guard: Part::new(0),
            ..*self
        }
    }
}

impl<C: DataIsPartialEq> PartialEq for State<C> {
    fn eq(&self, other: &Self) -> bool {
        let plain =
            |it: &Self| (it.timers, at_rest(it.position.get()), it.clock.get(), it.calls, it.alarms, it.switches);
        (self.remainders, self.memories) == (other.remainders, other.memories)
            && self.__flat == other.__flat
            && plain(self) == plain(other)
            && self.frames == other.frames
    }
}

// Times are never NaN.
impl<C: DataIsEq + DataIsPartialEq> Eq for State<C> {}

impl<C: DataIsHash> Hash for State<C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.__flat, at_rest(self.position.get()), self.calls.all(), &self.frames).hash(hasher);
        (self.alarms.all(), self.switches.all(), self.memories.all()).hash(hasher);
        for time in self.timers.all().iter().chain(self.remainders.all()).chain([&self.clock.get()]) {
            // Adding zero makes one of the two zeros, which are equal.
            (time + 0.0).to_bits().hash(hasher);
        }
    }
}

struct With<F>(F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Debug for With<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

impl<C: DataIsDebug> Debug for State<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = f.debug_struct(self.id().name());
        if Flat::<C>::datum_at(self.id(), 0).is_some() {
            let data = |f: &mut fmt::Formatter<'_>| {
                let mut list = f.debug_list();
                DebugData::list(&self.__flat, &mut list);
                list.finish()
            };
            parts.field("data", &With(data));
        }
        if self.running_timers().next().is_some() {
            let timers = |f: &mut fmt::Formatter<'_>| f.debug_map().entries(self.running_timers()).finish();
            parts.field("timers", &With(timers));
        }
        if self.running_alarms().next().is_some() {
            let left = self.running_alarms().filter_map(|(name, alarm)| Some((name, alarm.left()?)));
            parts.field("time_left", &With(|f: &mut fmt::Formatter<'_>| f.debug_map().entries(left.clone()).finish()));
        }
        if self.disabled().next().is_some() {
            parts.field(
                "disabled",
                &With(|f: &mut fmt::Formatter<'_>| f.debug_list().entries(self.disabled()).finish()),
            );
        }
        if self.remembered().next().is_some() {
            parts.field(
                "history",
                &With(|f: &mut fmt::Formatter<'_>| f.debug_map().entries(self.remembered()).finish()),
            );
        }
        match self.code() {
            Code::Fresh => {}
            code => _ = parts.field("code", &code),
        }
        let calls = self.chain().skip(1).map(|(script, position)| (script.name, position - script.start));
        if calls.clone().next().is_some() {
            parts.field("calls", &With(|f: &mut fmt::Formatter<'_>| f.debug_map().entries(calls.clone()).finish()));
        }
        if self.chain().any(|(script, position)| script.keeps_locals(position)) {
            parts.field("locals", &self.frames);
        }
        parts.finish()
    }
}
