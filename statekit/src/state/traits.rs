//! The standard traits of `State`.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};

use super::abilities::{DataIsClone, DataIsDebug, DataIsEq, DataIsHash, DataIsPartialEq, InitialDataHasDefault};
use super::class::{Flat, Inbox, State};
use super::regions::Opening;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::storage::authored::Authored;
use crate::storage::code::Code;
use crate::storage::data::{DebugData, Initial};
use crate::storage::layout::Line;
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::tree::Tree;

/// The initial state. It exists when its data, and that of the regions which it opens, has a `Default`.
impl<C: InitialDataHasDefault> Default for State<C> {
    #[inline]
    fn default() -> Self {
        let mut inbox = Inbox::<C>::EMPTY;
        let id = Flat::<C>::initial(&mut inbox);
        let mut state = Self::with_main(Line::new(id, &mut inbox));
        if const { Flat::<C>::HAS_REGIONS } {
            state.revive(0, &mut Opening::following(NONE));
            state.come_to_rest();
        }
        state
    }
}

impl<C: DataIsClone> Clone for State<C> {
    /// A clone made inside a hook or a label is not itself in the middle of one.
    fn clone(&self) -> Self {
        let mut clone = Self {
            __main: self.__main.clone(),
            regions: self.regions.clone(),
            stack: self.stack.clone(),
            deferred: Many::EMPTY,
            ..*self
        };
        if const { Flat::<C>::HAS_REGIONS } {
            clone.come_to_rest();
        }
        clone
    }
}

impl<C: DataIsPartialEq> PartialEq for State<C> {
    fn eq(&self, other: &Self) -> bool {
        let plain = |it: &Self| (it.alarms, it.memories);
        (&self.__main, &self.regions, &self.stack) == (&other.__main, &other.regions, &other.stack)
            && plain(self) == plain(other)
    }
}

impl<C: DataIsEq + DataIsPartialEq> Eq for State<C> {}

impl<C: DataIsHash> Hash for State<C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.__main, &self.regions, &self.stack, self.alarms.all(), self.memories.all()).hash(hasher);
    }
}

struct With<F>(F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Debug for With<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

/// Adds a field that lists the items, unless there are none.
fn list(parts: &mut fmt::DebugStruct, name: &str, items: impl Iterator<Item: Debug> + Clone) {
    if items.clone().next().is_some() {
        parts.field(name, &With(|f: &mut fmt::Formatter<'_>| f.debug_list().entries(items.clone()).finish()));
    }
}

fn map<K: Debug, V: Debug>(parts: &mut fmt::DebugStruct, name: &str, entries: impl Iterator<Item = (K, V)> + Clone) {
    if entries.clone().next().is_some() {
        parts.field(name, &With(|f: &mut fmt::Formatter<'_>| f.debug_map().entries(entries.clone()).finish()));
    }
}

fn show<L: DebugData>(line: &Line<L>, f: &mut fmt::Formatter<'_>, more: impl Fn(&mut fmt::DebugStruct)) -> fmt::Result {
    let id = line.id();
    let mut parts = f.debug_struct(id.name());
    if let Some(name) = line.authored.get() {
        parts.field("authored", &name);
    }
    if L::datum_at(id, 0).is_some() {
        let data = |f: &mut fmt::Formatter<'_>| {
            let mut list = f.debug_list();
            L::list(&line.flat, &mut list);
            list.finish()
        };
        parts.field("data", &With(data));
    }
    map(&mut parts, "timers", line.running_timers(id).map(|(name, timer)| (name, timer.elapsed as f32)));
    match line.code(id) {
        Code::Fresh => {}
        code => _ = parts.field("code", &code),
    }
    map(&mut parts, "calls", line.chain().skip(1).map(|(script, position)| (script.name, position - script.start)));
    if line.chain().any(|(script, position)| script.keeps_locals(position)) {
        parts.field("locals", &line.frames);
    }
    more(&mut parts);
    parts.finish()
}

impl<C: DataIsDebug> Debug for State<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(&self.__main, f, |parts| {
            map(parts, "time_left", self.running_alarms().filter_map(|(name, alarm)| Some((name, alarm.left()?))));
            list(parts, "disabled", self.disabled());
            list(parts, "paused", self.paused());
            let regions = self.regions.all().iter().flatten();
            list(parts, "regions", regions.map(|line| With(move |f: &mut fmt::Formatter<'_>| show(line, f, |_| {}))));
            map(parts, "history", self.remembered());
        })
    }
}
