//! The lookup order, as the last class of a shape sees it.

use super::class::{Role, Shape, Site};
use super::hook::{Hook, Place};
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

/// An automatic transition.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Candidate {
    /// The block that declares the condition, and its place among that block's.
    Condition(BlockId, usize),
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
        let class = shape.blocks[block].class;
        let mut above = match shape.blocks[block].state {
            None => Vec::new(),
            Some(_) if shape.unrealscript => self.unreal_chain(shape, block).split_off(1),
            Some(state) => self.orders[state].iter().copied().skip_while(|&other| other != block).skip(1).collect(),
        };
        let parent = above.first().copied();
        let sees = |global: &&BlockId| match (shape.blocks[block].state, parent) {
            (Some(_), _) if !shape.unrealscript => true,
            (_, Some(parent)) => shape.blocks[**global].class <= shape.blocks[parent].class,
            (_, None) => shape.blocks[**global].class < class,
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
        if is_family_hook(site.function) {
            let own = &self.own[shape.blocks[site.block].state?];
            return first_of(shape, &own[own.iter().position(|&block| block == site.block)? + 1..], site.function);
        }
        let is_seen = |&block: &BlockId| {
            shape.blocks[block].state.is_some() || sees_global(shape, shape.blocks[site.block].state, site.function)
        };
        first_of(shape, &self.above(shape, site.block), site.function).filter(is_seen)
    }

    /// The automatic transitions that `update` tries in `state`, in order. Whether one that moves another line is
    /// skipped shows only at run time.
    pub fn candidates(&self, shape: &Shape, state: StateKey) -> Vec<Candidate> {
        let order = &self.orders[state];
        // Of the blocks that declare one condition, or time one state, only the first in the lookup order counts.
        let first_where =
            |test: &dyn Fn(BlockId) -> bool| order.iter().chain(&self.globals).copied().find(|&it| test(it));
        let mut candidates = Vec::new();
        for &id in self.globals.iter().chain(order) {
            let block = &shape.blocks[id];
            let is_outside = |family| !block.state.is_some_and(|home| shape.is_inside(home, family));
            let is_shielded =
                shape.lineage(state).any(|family| shape.states[family].is_uninterruptible && is_outside(family));
            let is_skipped = |target: Option<StateKey>| match shape.line_of_home(target) == shape.line_of(state) {
                true => {
                    is_shielded && (target.is_some() || shape.regions.is_empty())
                        || target.is_some_and(|it| shape.is_within(state, it) && is_outside(it))
                }
                false => block.state.is_none(),
            };
            for (place, condition) in block.conditions.iter().enumerate() {
                let declares =
                    |it: BlockId| shape.blocks[it].conditions.iter().any(|c| c.function == condition.function);
                if first_where(&declares) == Some(id) && !is_skipped(condition.target) {
                    candidates.push(Candidate::Condition(id, place));
                }
            }
            let times = |it: BlockId| shape.blocks[it].state == block.state && shape.blocks[it].after.is_some();
            if block.after.as_ref().is_some_and(|after| first_where(&times) == Some(id) && !is_skipped(after.target)) {
                candidates.push(Candidate::After(id));
            }
        }
        candidates
    }

    pub fn has_timer(&self, shape: &Shape, state: StateKey) -> bool {
        self.own[state].iter().any(|&block| shape.blocks[block].after.is_some())
    }

    /// A state block and its parent blocks, in UnrealScript's order.
    fn unreal_chain(&self, shape: &Shape, first: BlockId) -> Vec<BlockId> {
        let parent = |&block: &BlockId| {
            let (state, class) = (shape.blocks[block].state?, shape.blocks[block].class);
            if shape.blocks[block].names_base {
                self.own[shape.states[state].base?].iter().copied().find(|&base| shape.blocks[base].class <= class)
            } else {
                self.own[state].iter().copied().find(|&same| shape.blocks[same].class < class)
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
    Hook::of(function).is_some_and(|hook| hook.place == Place::Family)
}

fn first_of(shape: &Shape, blocks: &[BlockId], function: FunctionId) -> Option<BlockId> {
    blocks.iter().copied().find(|&block| shape.blocks[block].version(function).is_some())
}
