use super::class::{State, Stateful};
use crate::storage::many::Many;
use crate::storage::references::{HoldsReferences, References};

/// Replaces each reference in the data, the lasting locals and the arguments of all live and paused states.
pub fn map_references<C: Stateful>(state: &mut State<C>, references: &mut References<'_>) {
    for paused in state.stack.all_mut().iter_mut().flatten() {
        paused.data.all_mut().iter_mut().flatten().for_each(|datum| HoldsReferences::map_references(datum, references));
    }
    let paused = state.stack.all_mut().iter_mut().flatten().map(|paused| &mut paused.line);
    for line in [&mut state.__main].into_iter().chain(paused).chain(state.regions.all_mut().iter_mut().flatten()) {
        HoldsReferences::map_references(&mut line.flat, references);
        HoldsReferences::map_references(&mut line.frames, references);
    }
}
