//! The lookup order, as the last class of a shape sees it.

use super::class::{Role, Shape, Site};
use super::hook::Hook;
use super::index::{BlockId, FunctionId, Line, StateKey, Table};

#[derive(Clone)]
pub struct Lookup {
    /// By state: its own blocks, the most derived first.
    own: Table<StateKey, Vec<BlockId>>,
    /// By state: the state blocks that an object in it consults.
    orders: Table<StateKey, Vec<BlockId>>,
    /// The most derived first.
    pub globals: Vec<BlockId>,
}

/// Automatic transitions of a block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Candidate {
    Conditions(BlockId),
    After(BlockId),
}

impl Lookup {
    pub fn new(shape: &Shape) -> Self {
        let mut lookup =
            Self { own: shape.states.map(|_, _| Vec::new()), orders: Table::default(), globals: Vec::new() };
        for (id, block) in shape.blocks.iter().rev() {
            block.state.map_or(&mut lookup.globals, |state| &mut lookup.own[state]).push(id);
        }
        lookup.orders = lookup.own.map(|state, own| match own.first() {
            Some(&first) if shape.unrealscript => lookup.unreal_chain(shape, first),
            _ => shape.lineage(state).flat_map(|state| &lookup.own[state]).copied().collect(),
        });
        lookup
    }

    /// The state blocks that an object in `state` consults, in order. The global blocks follow them.
    pub fn order(&self, state: StateKey) -> &[BlockId] {
        &self.orders[state]
    }

    /// The block whose version of `function` comes first in `state`.
    pub fn first(&self, shape: &Shape, state: StateKey, function: FunctionId) -> Option<BlockId> {
        if is_family_hook(function) {
            return first_of(shape, &self.own[state], function);
        }
        first_of(shape, &self.orders[state], function)
            .or_else(|| self.global(shape, function).filter(|_| sees_global(shape, Some(state), function)))
    }

    /// The block whose body runs for the function in that state. `None` if nothing does.
    pub fn running(&self, shape: &Shape, state: StateKey, function: FunctionId) -> Option<BlockId> {
        shape.with_body(self.first(shape, state, function), function)
    }

    pub fn global(&self, shape: &Shape, function: FunctionId) -> Option<BlockId> {
        first_of(shape, &self.globals, function)
    }

    /// The blocks that `super` consults from `block`.
    pub fn above(&self, shape: &Shape, block: BlockId) -> Vec<BlockId> {
        let origin = |block: BlockId| (shape.blocks[block].class, &shape.blocks[block].part);
        let mut above = match shape.blocks[block].state {
            None => Vec::new(),
            Some(_) if shape.unrealscript => self.unreal_chain(shape, block).split_off(1),
            Some(state) => self.orders[state].iter().copied().skip_while(|&other| other != block).skip(1).collect(),
        };
        let parent = above.first().copied();
        let sees = |global: &&BlockId| match (shape.blocks[block].state, parent) {
            (Some(_), _) if !shape.unrealscript => true,
            // The global block of a class or of a part is the first of its blocks.
            (_, Some(parent)) => **global <= parent,
            (_, None) => **global < block && origin(**global) != origin(block),
        };
        above.extend(self.globals.iter().filter(sees));
        above
    }

    /// The block whose version a `super` or `global` call reaches.
    pub fn reached(&self, shape: &Shape, site: &Site) -> Option<BlockId> {
        if site.is_global {
            return self.global(shape, site.function);
        }
        if let Some(base) = site.base {
            return self.first(shape, base, site.function);
        }
        let from = &shape.blocks[site.block];
        let mut blocks = if is_family_hook(site.function) {
            self.own[from.state?].iter().copied().filter(|&block| block < site.block).collect()
        } else {
            self.above(shape, site.block)
        };
        if site.part.is_some() {
            blocks.retain(|&block| shape.blocks[block].part == site.part);
        }
        let is_seen =
            |&block: &BlockId| shape.blocks[block].state.is_some() || sees_global(shape, from.state, site.function);
        first_of(shape, &blocks, site.function).filter(is_seen)
    }

    /// The automatic transitions of the state blocks, in the order in which `update` comes to them in `state`.
    pub fn candidates(&self, shape: &Shape, state: StateKey) -> Vec<Candidate> {
        let mut timed = Vec::new();
        let mut candidates = Vec::new();
        for &id in &self.orders[state] {
            let block = &shape.blocks[id];
            if !block.conditions.is_empty() {
                candidates.push(Candidate::Conditions(id));
            }
            // Of the blocks that time one state, only the first counts.
            if block.after.is_some() && !timed.contains(&block.state) {
                timed.push(block.state);
                candidates.push(Candidate::After(id));
            }
        }
        candidates
    }

    /// Of the blocks that declare the function as a condition, the one that counts in `state`, or among the global ones.
    pub fn declaring(&self, shape: &Shape, state: Option<StateKey>, function: FunctionId) -> Option<BlockId> {
        let mut blocks = state.iter().flat_map(|&state| &self.orders[state]).chain(&self.globals).copied();
        blocks.find(|&block| shape.blocks[block].conditions.iter().any(|condition| condition.function == function))
    }

    pub fn has_timer(&self, shape: &Shape, state: StateKey) -> bool {
        self.own[state].iter().any(|&block| shape.blocks[block].after.is_some())
    }

    /// A state block and its parent blocks, in UnrealScript's order. A class and its parts count as one there.
    fn unreal_chain(&self, shape: &Shape, first: BlockId) -> Vec<BlockId> {
        let parent = |&block: &BlockId| {
            let state = shape.blocks[block].state?;
            let class = shape.blocks[block].class;
            let is_of_class = |other: &BlockId| shape.blocks[*other].class == class;
            let earlier = self.own[state].iter().copied().find(|&same| same < block);
            let names_base = self.own[state].iter().any(|same| is_of_class(same) && shape.blocks[*same].names_base);
            if names_base && !earlier.as_ref().is_some_and(is_of_class) {
                self.own[shape.states[state].base?].iter().copied().find(|&base| shape.blocks[base].class <= class)
            } else {
                earlier
            }
        };
        std::iter::successors(Some(first), parent).collect()
    }
}

/// A region's hooks and labels never fall back to global ones.
fn sees_global(shape: &Shape, home: Option<StateKey>, function: FunctionId) -> bool {
    shape.line_of_home(home) == Line::MAIN || !matches!(shape.functions[function].role, Role::Hook | Role::Label)
}

fn is_family_hook(function: FunctionId) -> bool {
    Hook::of(function).is_some_and(Hook::is_of_family)
}

fn first_of(shape: &Shape, blocks: &[BlockId], function: FunctionId) -> Option<BlockId> {
    blocks.iter().copied().find(|&block| shape.blocks[block].version(function).is_some())
}
