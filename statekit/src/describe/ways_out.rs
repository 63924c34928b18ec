//! The transitions that are written in a state's lookup order, and which of them can be made in it.

use core::ptr;

use super::block::Edge;
use super::trial::Trial;
use super::{Block, StateInfo, Trigger};
use crate::meta::way::Way;

pub struct WayOut {
    pub block: Block,
    pub trigger: Trigger,
    pub way: Way,
    /// `None` for a pop, and for a condition that picks its target.
    pub to: Option<StateInfo>,
    pub hindrance: Option<Hindrance>,
}

pub enum Hindrance {
    IgnoredBy(Block),
    /// That block's version of the handler runs, and may or may not call this one.
    OverriddenBy(Block),
    /// That block declares the condition or the `after` anew.
    ReplacedBy(Block),
    AlreadyIn(StateInfo),
    Uninterruptible,
}

#[inline]
pub fn ways_out(state: StateInfo) -> impl Iterator<Item = WayOut> {
    let line = |state: StateInfo| state.region().map(|region| region.key);
    let edges = state.lookup_order().flat_map(|block| block.edges().map(move |edge| (block, edge)));
    // What is global counts for the line that it moves.
    let own = edges.filter(move |(block, edge)| block.state().is_some() || edge.to.and_then(line) == line(state));
    own.map(move |(block, edge @ Edge { trigger, way, to })| WayOut {
        block,
        trigger,
        way,
        to,
        hindrance: hindrance(state, block, edge),
    })
}

#[inline]
fn hindrance(state: StateInfo, block: Block, edge: Edge) -> Option<Hindrance> {
    let is_other = |other: &Block| !ptr::eq(other.raw, block.raw);
    let ignorer = |name| state.versions(name).next().filter(|runs| runs.ignores().any(|it| it == name));
    let skipped = || {
        let is_in = |to: &StateInfo| {
            let catalog = state.class.raw.catalog;
            catalog.is_within(state.key, to.key) && block.state().is_none_or(|it| !catalog.is_within(it.key, to.key))
        };
        let reason = edge.to.filter(is_in).map_or(Hindrance::Uninterruptible, Hindrance::AlreadyIn);
        (state.trial_of(block, edge) == Trial::Skipped).then_some(reason)
    };
    match edge.trigger {
        Trigger::Condition(name) => {
            let replaced = state.declaration(name).map(|(nearest, _)| nearest).filter(is_other);
            replaced.map(Hindrance::ReplacedBy).or(ignorer(name).map(Hindrance::IgnoredBy)).or_else(skipped)
        }
        Trigger::After(_) => {
            let nearest = state.lookup_order().find(|it| it.raw.state == block.raw.state && it.raw.after.is_some());
            nearest.filter(is_other).map(Hindrance::ReplacedBy).or_else(skipped)
        }
        Trigger::Goto(name) | Trigger::Timer(name) => {
            // A family's own hooks run whichever of its states is current.
            let asked = block.state().filter(|_| matches!(name, "enter_family" | "exit_family")).unwrap_or(state);
            let overrider = asked.versions(name).next().filter(is_other);
            ignorer(name).map(Hindrance::IgnoredBy).or(overrider.map(Hindrance::OverriddenBy))
        }
    }
}
