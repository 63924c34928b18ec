//! What each state keeps in its slots.

use super::class::Class;
use crate::shape::StateKey;

impl Class {
    /// The timed states that hold `state`, in the order of their slots.
    pub fn timed_families(&self, state: StateKey) -> Vec<StateKey> {
        self.outside_in(state, |family| self.lookup.has_timer(&self.shape, family))
    }

    /// The states whose data is live in `state`, in the order of their slots.
    pub fn live_data(&self, state: StateKey) -> Vec<StateKey> {
        self.outside_in(state, |family| self.shape.states[family].data.is_some())
    }

    fn outside_in(&self, state: StateKey, test: impl Fn(StateKey) -> bool) -> Vec<StateKey> {
        let mut families: Vec<_> = self.shape.lineage(state).filter(|&family| test(family)).collect();
        families.reverse();
        families
    }

    pub fn data_states(&self) -> impl Iterator<Item = StateKey> {
        self.shape.states.iter().filter(|(_, state)| state.data.is_some()).map(|(key, _)| key)
    }

    /// The state that a new object is in.
    pub fn first_state(&self) -> StateKey {
        self.shape.entered(self.shape.initial).unwrap_or(self.shape.initial)
    }

    /// The states whose data a new object has.
    pub fn first_data(&self) -> Vec<StateKey> {
        self.shape.first_states().into_iter().flat_map(|state| self.live_data(state)).collect()
    }

    /// Whether each `goto` gets its own copy of the transition. A copy starts out with the hooks of every state, which
    /// the optimizer must then prune, so in a large class they would cost too much build time.
    pub fn inlines_goto(&self) -> bool {
        const MAX_COPIED_ARMS: usize = 2048;

        let sites = self.shape.blocks.values().map(|block| {
            let gotos: usize = block.versions.iter().map(|version| version.gotos.len()).sum();
            gotos + block.conditions.len() + usize::from(block.after.is_some())
        });
        // Calls from outside the module cannot be counted, so assume at least one for each state.
        let states = self.shape.states.len();
        sites.sum::<usize>().max(states) * states <= MAX_COPIED_ARMS
    }
}
