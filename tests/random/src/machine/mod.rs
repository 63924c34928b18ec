//! A chain of classes as plain data. Classes and states are numbered, and class 0 is the root.

mod lookup;
mod random;

use std::collections::BTreeMap;
use std::fmt;

pub const MACHINES: u64 = 24;
pub const FUNCTIONS: usize = 4;

pub struct Machine {
    pub unrealscript: bool,
    pub has_context: bool,
    pub is_saved: bool,
    pub states: Vec<State>,
    /// Each class's own choice of initial state.
    pub initials: Vec<Option<usize>>,
    pub blocks: BTreeMap<Place, Block>,
}

pub struct State {
    /// The class that introduces it.
    pub class: usize,
    pub base: Option<usize>,
    pub is_abstract: bool,
    pub default: Option<usize>,
    pub has_data: bool,
}

/// Where a block stands. A global block has no state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub class: usize,
    pub state: Option<usize>,
}

#[derive(Default)]
pub struct Block {
    /// Whether it writes `extends`, which a subclass may repeat or leave out.
    pub names_base: bool,
    pub versions: BTreeMap<Name, Version>,
    pub conditions: Vec<Condition>,
    /// Seconds, and the target.
    pub after: Option<(f32, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Function(usize),
    Enter,
    Exit,
    Update,
    EnterFamily,
    ExitFamily,
    Changed,
    Begin,
    Rest,
}

pub enum Version {
    Ignores,
    /// Each step is taken if a coin comes up.
    Steps(Vec<Step>),
}

#[derive(Clone)]
pub enum Step {
    Call(Name),
    Super(Name),
    SuperOf(usize, Name),
    Global(Name),
    Goto(Target),
    /// Adds one to a state's data, if it is live.
    Bump(usize),
    JumpToRest,
}

#[derive(Clone)]
pub struct Target {
    pub state: usize,
    /// Values for the data of families, outermost first.
    pub data: Vec<(usize, u32)>,
}

pub struct Condition {
    pub name: String,
    pub target: usize,
}

impl Machine {
    pub fn classes(&self) -> usize {
        self.initials.len()
    }

    /// The state, then all that it extends.
    pub fn lineage(&self, state: Option<usize>) -> Vec<usize> {
        std::iter::successors(state, |&state| self.states[state].base).collect()
    }

    pub fn states_of(&self, class: usize) -> Vec<usize> {
        (0..self.states.len()).filter(|&state| self.states[state].class <= class).collect()
    }

    pub fn concrete_states_of(&self, class: usize) -> Vec<usize> {
        self.states_of(class).into_iter().filter(|&state| !self.states[state].is_abstract).collect()
    }

    pub fn functions_of(&self, class: usize) -> Vec<usize> {
        let declares =
            |block: &Block, number| matches!(block.versions.get(&Name::Function(number)), Some(Version::Steps(_)));
        (0..FUNCTIONS)
            .filter(|&number| self.blocks.iter().any(|(place, block)| place.class <= class && declares(block, number)))
            .collect()
    }
}

impl Place {
    /// What a function's version in this block returns. Never zero, which is what `ignores` gives.
    pub fn code(self) -> usize {
        (self.class + 1) * 100 + self.state.map_or(99, |state| state)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.state {
            Some(state) => write!(f, "C{}.S{state}", self.class),
            None => write!(f, "C{}", self.class),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Function(number) => return write!(f, "f{number}"),
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Update => "update",
            Self::EnterFamily => "enter_family",
            Self::ExitFamily => "exit_family",
            Self::Changed => "changed",
            Self::Begin => "begin",
            Self::Rest => "rest",
        })
    }
}
