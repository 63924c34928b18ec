//! What can be told of a condition from a state alone, with no object.

use super::block::Edge;
use super::{Block, StateInfo, Trigger};
use crate::meta::way::Way;

/// Whether `update` asks a condition in some state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trial {
    Tried,
    Skipped,
    /// It is global, and is asked of the line that it moves, which is another.
    Elsewhere,
}

impl StateInfo {
    /// The block that declares the condition of this name here, if any does.
    #[inline]
    pub(super) fn declaration(self, function: &str) -> Option<(Block, Edge)> {
        let is_it = |edge: &Edge| matches!(edge.trigger, Trigger::Condition(name) if name == function);
        self.lookup_order().find_map(|block| Some((block, block.edges().find(is_it)?)))
    }

    /// What becomes of the function of this name in this state, if it is a condition here.
    #[inline]
    pub(super) fn trial(self, function: &str) -> Option<Trial> {
        self.declaration(function).map(|(block, edge)| self.trial_of(block, edge))
    }

    /// The same for a condition or the `after` of a block in the lookup order.
    #[inline]
    pub(super) fn trial_of(self, block: Block, edge: Edge) -> Trial {
        let line = |state: StateInfo| state.region().map(|region| region.key);
        if edge.to.and_then(line) != line(self) {
            // Whether a state's condition can move another line depends on where that line is.
            return if block.state().is_some() { Trial::Tried } else { Trial::Elsewhere };
        }
        let picks = edge.to.is_none() && edge.way != Way::Pop;
        let may_move_a_region = picks && self.class.states().any(StateInfo::is_region);
        let shields = |&family: &u16| {
            edge.to.is_some_and(|to| to.key == family)
                || self.class.state_at(family).is_uninterruptible() && !may_move_a_region
        };
        let catalog = self.class.raw.catalog;
        let is_outside = |family| block.state().is_none_or(|home| !catalog.is_within(home.key, family));
        if catalog.lineage(self.key).filter(shields).any(is_outside) { Trial::Skipped } else { Trial::Tried }
    }

    /// The earlier conditions of its block that would undo this one, so that it is not taken here while they hold.
    #[inline]
    pub(super) fn rivals(self, function: &'static str) -> impl Iterator<Item = &'static str> {
        let leaves = |(_, edge): &(Block, Edge)| edge.way != Way::Push && self.trial(function) == Some(Trial::Tried);
        self.declaration(function).filter(leaves).into_iter().flat_map(move |(block, own)| {
            let entered = own.to.map(|to| to.default_child().unwrap_or(to));
            let earlier = block.edges().take_while(move |edge| edge.trigger != own.trigger);
            earlier.filter_map(move |edge| {
                let Trigger::Condition(name) = edge.trigger else { return None };
                let is_in_target = self.class.raw.catalog.is_within(self.key, edge.to?.key);
                let runs =
                    |state: StateInfo| state.versions(name).next().is_some_and(|it| it.ignores().all(|it| it != name));
                let is_tried_there = entered.is_some_and(|it| it.trial(name) == Some(Trial::Tried) && runs(it));
                (is_in_target && self.trial(name) == Some(Trial::Skipped) && runs(self) && is_tried_there)
                    .then_some(name)
            })
        })
    }
}
