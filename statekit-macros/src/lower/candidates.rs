//! Numbers a class's automatic transitions. Which of them is taken is the runtime's to decide.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::class::Class;
use crate::shape::{BlockId, Candidate, FunctionId, Length, Shape, StateKey, Table, Way};

pub struct Candidates {
    /// Those of one block follow each other.
    pub conditions: Vec<Condition>,
    pub afters: Vec<After>,
    /// The blocks with conditions, each with the numbers of those.
    pub numbers: BTreeMap<BlockId, std::ops::Range<usize>>,
    /// By state: what its own blocks and those of its families offer, in order.
    pub of_states: Table<StateKey, Vec<Candidate>>,
}

pub struct Condition {
    pub block: BlockId,
    pub function: FunctionId,
    pub way: Way,
    pub target: Option<StateKey>,
    /// Whether it returns the target rather than a `bool`.
    pub supplies: bool,
    /// The number of the first condition that is written alike, if such stand on several lines.
    pub shared_test: Option<usize>,
    /// What becomes of it in any state that `exceptions` does not name.
    pub usual: Standing,
    pub exceptions: BTreeMap<Standing, Vec<StateKey>>,
}

/// As the runtime's `Version`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    In(BlockId),
    IgnoredBy(BlockId),
    Replaced,
}

pub struct After {
    pub block: BlockId,
    pub slot: usize,
    pub way: Way,
    pub target: Option<StateKey>,
    pub is_computed: bool,
}

impl Condition {
    /// The blocks whose version is asked in some state.
    pub fn versions(&self) -> BTreeSet<BlockId> {
        let standings = self.exceptions.keys().chain([&self.usual]);
        standings.filter_map(|standing| if let Standing::In(block) = standing { Some(*block) } else { None }).collect()
    }
}

impl Candidates {
    pub fn of(class: &Class) -> Self {
        let shape = &class.shape;
        let overrides = Overrides::of(class);
        let mut conditions = Vec::new();
        let mut numbers = BTreeMap::new();
        for (id, block) in shape.blocks.iter().filter(|(_, block)| !block.conditions.is_empty()) {
            let first = conditions.len();
            conditions.extend(block.conditions.iter().map(|declared| overrides.condition(id, declared)));
            numbers.insert(id, first..conditions.len());
        }
        share_tests(shape, &mut conditions);
        let afters = shape.blocks.iter().filter_map(|(id, block)| {
            let after = block.after.as_ref()?;
            let family = block.state?;
            let slot = class.timed_families(family).len() - 1;
            let is_computed = after.length == Length::Computed;
            Some(After { block: id, slot, way: after.way, target: after.target, is_computed })
        });
        let of_states = shape.states.map(|state, _| class.lookup.candidates(shape, state));
        Self { conditions, afters: afters.collect(), numbers, of_states }
    }

    pub fn after_number(&self, block: BlockId) -> Option<usize> {
        self.afters.binary_search_by_key(&block, |after| after.block).ok()
    }
}

fn share_tests(shape: &Shape, conditions: &mut [Condition]) {
    let declared = shape.blocks.values().flat_map(|block| block.conditions.iter().map(move |it| (block, it.test)));
    let mut alike = HashMap::<_, Vec<_>>::new();
    for (number, (block, test)) in declared.enumerate() {
        alike.entry((block.class, test)).or_default().push((number, shape.line_of_home(block.state)));
    }
    for group in alike.values().filter(|group| group.iter().any(|&(_, line)| line != group[0].1)) {
        for &(number, _) in group {
            conditions[number].shared_test = Some(group[0].0);
        }
    }
}

/// Finds the states in which a condition may have another version, without asking all.
struct Overrides<'a> {
    class: &'a Class,
    /// By function: the blocks that have a version.
    blocks: HashMap<FunctionId, Vec<BlockId>>,
    /// By family: its states that have an id.
    members: Table<StateKey, Vec<StateKey>>,
}

impl<'a> Overrides<'a> {
    fn of(class: &'a Class) -> Self {
        let shape = &class.shape;
        let conditions = shape.blocks.values().flat_map(|block| &block.conditions);
        let mut blocks: HashMap<_, _> = conditions.map(|condition| (condition.function, Vec::new())).collect();
        for (id, block) in shape.blocks.iter() {
            for version in &block.versions {
                blocks.entry(version.function).and_modify(|blocks| blocks.push(id));
            }
        }
        Self { class, blocks, members: shape.members() }
    }

    fn condition(&self, block: BlockId, declared: &crate::shape::Condition) -> Condition {
        let shape = &self.class.shape;
        let &crate::shape::Condition { function, way, target, supplies, .. } = declared;
        let home = shape.blocks[block].state;
        let usual = if home.is_some() { Standing::In(block) } else { self.standing(block, function, None) };

        let others = self.blocks[&function].iter().filter(|&&other| other != block);
        let states = others.filter_map(|&other| shape.blocks[other].state).flat_map(|family| &self.members[family]);
        let states: BTreeSet<_> =
            states.filter(|&&state| home.is_none_or(|home| shape.is_within(state, home))).collect();
        let mut exceptions = BTreeMap::<_, Vec<_>>::new();
        for &state in states {
            exceptions.entry(self.standing(block, function, Some(state))).or_default().push(state);
        }
        exceptions.remove(&usual);
        Condition { block, function, way, target, supplies, shared_test: None, usual, exceptions }
    }

    /// With no state, by the global blocks alone.
    fn standing(&self, block: BlockId, function: FunctionId, state: Option<StateKey>) -> Standing {
        let Class { model, .. } = self.class;
        let version = match state {
            Some(state) => model.lookup.first(&model.shape, state, function),
            None => model.lookup.global(&model.shape, function),
        };
        let is_own = |version| version == block || model.lookup.declaring(&model.shape, state, function) == Some(block);
        match version.filter(|&version| is_own(version)) {
            None => Standing::Replaced,
            Some(version) if model.shape.with_body(Some(version), function).is_some() => Standing::In(version),
            Some(version) => Standing::IgnoredBy(version),
        }
    }
}
