//! A statechart as plain data. States are numbered in source order, and class 1, if there is one, extends class 0.

mod random;

use std::collections::BTreeMap;

pub const CHARTS: u64 = 25;

/// The seconds that every label sleeps.
pub const SLEEP: f32 = 0.75;

/// States from this number on are in the compiled classes only, and must make no difference to the others.
pub const FIRST_EXTRA: usize = 900;

/// A region, or `None` for the main line.
pub type Line = Option<usize>;

pub struct Chart {
    pub classes: usize,
    /// How many states may be paused.
    pub stack: usize,
    pub has_context: bool,
    /// Without transitions in its hooks, a class is compiled without the guard against nesting.
    pub hooks_act: bool,
    pub initial: usize,
    pub states: Vec<State>,
    /// By class and state. A global block has no state.
    pub blocks: BTreeMap<(usize, Option<usize>), Block>,
}

#[derive(Default)]
pub struct State {
    pub class: usize,
    pub line: Line,
    pub base: Option<usize>,
    /// The family that a region is `within`.
    pub host: Option<usize>,
    /// Exactly the abstract states have one.
    pub default: Option<usize>,
    pub history: Option<History>,
    pub is_uninterruptible: bool,
    pub has_data: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum History {
    Shallow,
    Deep,
}

#[derive(Default)]
pub struct Block {
    /// The hooks, functions and labels that it has a version of.
    pub versions: Vec<&'static str>,
    pub ignores: Vec<String>,
    pub conditions: Vec<Condition>,
    pub after: Option<(f32, Move)>,
}

pub struct Condition {
    pub number: usize,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub enum Form {
    Written(Move),
    /// Returns the state's data.
    Supplies(usize),
    /// Returns the id of either state.
    Picks([usize; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Goto(usize),
    Push(usize),
    Replace(usize),
    Pop,
}

impl Move {
    pub fn target(self) -> Option<usize> {
        match self {
            Self::Goto(target) | Self::Push(target) | Self::Replace(target) => Some(target),
            Self::Pop => None,
        }
    }
}

impl Chart {
    pub fn states_of(&self, class: usize) -> Vec<usize> {
        (0..self.states.len()).filter(|&state| self.states[state].class <= class).collect()
    }

    /// The state, then all that it extends.
    pub fn lineage(&self, state: usize) -> Vec<usize> {
        std::iter::successors(Some(state), |&state| self.states[state].base).collect()
    }

    pub fn is_region(&self, state: usize) -> bool {
        self.states[state].line == Some(state)
    }

    pub fn is_concrete(&self, state: usize) -> bool {
        self.states[state].default.is_none()
    }
}
