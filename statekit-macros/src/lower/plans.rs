//! What each state keeps in its slots, and what `update` tries in it.

use super::class::Class;
use crate::shape::{BlockId, Candidate, Line, StateKey, Way};

/// The automatic transitions of one state.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// How many `after`s count in it.
    pub timers: usize,
    /// In order, each with the later `after`s that it could starve.
    pub attempts: Vec<(Attempt, Vec<Starved>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Attempt {
    /// A condition is virtual like any function, so the `version` that is asked may be another block's.
    Condition {
        block: BlockId,
        place: usize,
        version: BlockId,
    },
    After {
        block: BlockId,
        slot: usize,
    },
}

impl Attempt {
    /// The block that declares it.
    pub fn block(self) -> BlockId {
        let (Self::Condition { block, .. } | Self::After { block, .. }) = self;
        block
    }
}

/// An `after` that an earlier attempt could hold up for ever.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Starved {
    pub block: BlockId,
    pub slot: usize,
    pub family: StateKey,
    /// Whether the attempt always ends inside the family. Otherwise that shows at run time.
    pub is_sure: bool,
}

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

    pub fn plan(&self, state: StateKey) -> Plan {
        let attempt = |candidate| match candidate {
            Candidate::Condition(block, place) => {
                let version = self.running(state, self.shape.blocks[block].conditions[place].function)?;
                Some(Attempt::Condition { block, place, version })
            }
            Candidate::After(block) => {
                Some(Attempt::After { block, slot: self.timed_families(self.shape.blocks[block].state?).len() - 1 })
            }
        };
        let attempts: Vec<_> = self.lookup.candidates(&self.shape, state).into_iter().filter_map(attempt).collect();
        let attempts =
            attempts.iter().enumerate().map(|(place, &it)| (it, self.starved_by(it, &attempts[place + 1..]))).collect();
        Plan { timers: self.timed_families(state).len(), attempts }
    }

    /// What the attempt does, and its target, unless it pops or picks one.
    pub fn aim(&self, attempt: Attempt) -> (Way, Option<StateKey>) {
        let block = &self.shape.blocks[attempt.block()];
        match attempt {
            Attempt::Condition { place, .. } => (block.conditions[place].way, block.conditions[place].target),
            Attempt::After { .. } => block.after.as_ref().map(|after| (after.way, after.target)).unwrap_or_default(),
        }
    }

    /// Each condition of a global block that no subclass replaces: the line of its target, where it is declared, and
    /// the block of its global version.
    pub fn global_attempts(&self) -> Vec<(Line, BlockId, usize, Option<BlockId>)> {
        let (shape, mut seen) = (&self.shape, std::collections::HashSet::new());
        let all = self.lookup.globals.iter().flat_map(|&block| {
            shape.blocks[block].conditions.iter().enumerate().map(move |(place, it)| (block, place, it))
        });
        let attempt = |(block, place, condition): (_, _, &crate::shape::Condition)| {
            let version = shape.with_body(self.lookup.global(shape, condition.function), condition.function);
            (shape.line_of_home(condition.target), block, place, version)
        };
        all.filter(|(_, _, condition)| seen.insert(condition.function)).map(attempt).collect()
    }

    /// Of the `later` attempts, the `after`s that go first if they are overdue, since this one could keep the object
    /// in their family.
    fn starved_by(&self, attempt: Attempt, later: &[Attempt]) -> Vec<Starved> {
        let (_, target) = self.aim(attempt);
        let starved = |attempt: &Attempt| {
            let &Attempt::After { block, slot } = attempt else { return None };
            let family = self.shape.blocks[block].state?;
            let on_its_line = target.filter(|&it| self.shape.line_of(it) == self.shape.line_of(family));
            let entered = on_its_line.and_then(|it| self.shape.surely_entered(it));
            entered.is_none_or(|entered| self.shape.is_within(entered, family)).then_some(Starved {
                block,
                slot,
                family,
                is_sure: entered.is_some(),
            })
        };
        later.iter().filter_map(starved).collect()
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
