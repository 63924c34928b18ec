//! What the first form of a saved `State` records of a script, to tell whether it still fits. None of this may ever change.

use std::collections::HashMap;

use super::graph::{Graph, Local, LocalId, LocalKind, WaitId};
use crate::syntax::last_segment;
use crate::tokens::{name_of, text};

/// Whether the outline counts a whole local at the waits after its last use. Where it does not, the local is held there
/// all the same, so this decides nothing about what a script does.
pub fn counts_after_last_use(local: &Local) -> bool {
    const UNCOUNTED: &str = "build chain cloned collect copied enumerate expect filter filter_map finish flat_map flatten \
        fold for_each leak map max_by_key min_by_key peekable product rev skip step_by sum unwrap unzip zip";
    const COUNTED_IN_WRAPPERS: &[&str] = &["is_", "as_", "iter", "take", "get_or", "replace", "insert", "clone"];
    let is_wrapper = matches!(&local.kind, LocalKind::Typed(ty) if last_segment(ty).is_some_and(|(name, _)| name == "Option" || name == "Result"));
    let is_uncounted = |method: &String| {
        method.starts_with("into")
            || UNCOUNTED.split(' ').any(|it| it == method)
            || is_wrapper && !COUNTED_IN_WRAPPERS.iter().any(|start| method.starts_with(start))
    };
    local.is_primitive() || !local.methods.iter().any(is_uncounted)
}

impl Graph {
    /// The locals of a wait's frame that the outline leaves out.
    fn uncounted(&self, wait: WaitId) -> Vec<LocalId> {
        self.held(wait).iter().copied().filter(|&local| !self.locals[local].is_outlined_to_the_end).collect()
    }

    /// The locals of a wait's frame, each with its name in such a save. Those that it leaves out are numbered last.
    pub fn outlined_names(&self, wait: WaitId) -> Vec<(LocalId, String)> {
        let held = &self.uncounted(wait);
        let mut counts = HashMap::new();
        let numbered = |&local: &LocalId| {
            let name = self.saved_name(local);
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            (local, if count == 1 { name } else { format!("{name}#{count}") })
        };
        let mut names: Vec<_> =
            self.frame(wait).iter().filter(|it| !held.contains(it)).chain(held).map(numbered).collect();
        names.sort();
        names
    }

    fn saved_name(&self, local: LocalId) -> String {
        match &self.locals[local].kind {
            LocalKind::Counter { variable, .. } => variable.clone(),
            _ => name_of(&self.locals[local].name),
        }
    }

    /// A letter for each wait, then a hash of the locals that each keeps and does not merely hold.
    pub fn outline(&self) -> String {
        let letters: String = self.waits.values().map(|wait| wait.letter()).collect();
        self.hash_of_frames(false).map_or_else(|| letters.clone(), |hash| format!("{letters}/{hash:08x}"))
    }

    /// Whether such a save may have no locals for this wait, although it has a frame.
    pub fn outline_lacks_frame(&self, wait: WaitId) -> bool {
        !self.frame(wait).is_empty() && self.frame(wait) == self.uncounted(wait)
    }

    /// A hash of the locals that each wait merely holds, or zero if there are none.
    pub fn held_hash(&self) -> u32 {
        self.hash_of_frames(true).map_or(0, |hash| hash.max(1))
    }

    /// FNV-1a.
    fn hash_of_frames(&self, of_held: bool) -> Option<u32> {
        let locals = |wait| {
            let uncounted = self.uncounted(wait);
            self.frame(wait).iter().filter(move |local| uncounted.contains(local) == of_held)
        };
        self.waits.ids().flat_map(locals).next()?;
        let written = self.locals.map(|id, local| match &local.kind {
            LocalKind::Typed(ty) => format!("{}:{},", self.saved_name(id), text(ty)),
            _ => format!("for {},", self.saved_name(id)),
        });
        let of_wait = |wait| locals(wait).flat_map(|&local| written[local].bytes()).chain([b';']);
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Some(self.waits.ids().flat_map(of_wait).fold(0x811c_9dc5, step))
    }
}
