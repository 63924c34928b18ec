//! The names and structure of a class and all its parents, with no tokens in it.
//!
//! Everything is numbered from the root class down, so a subclass only appends. That is what lets a parent's compiled
//! code use its numbers on an object of any subclass.

mod carry;

use crate::lists::Listed;
use carry::carried;
pub use carry::{decode, encode};

pub type StateKey = usize;
pub type BlockId = usize;
pub type FunctionId = usize;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Hook {
    Enter,
    Exit,
    Update,
    EnterFamily,
    ExitFamily,
    Changed,
}

impl Hook {
    /// They are the first functions of every class, in this order.
    pub const ALL: [Self; 6] =
        [Self::Enter, Self::Exit, Self::Update, Self::EnterFamily, Self::ExitFamily, Self::Changed];

    pub fn of(function: FunctionId) -> Option<Self> {
        Self::ALL.get(function).copied()
    }

    pub fn name(self) -> &'static str {
        ["enter", "exit", "update", "enter_family", "exit_family", "changed"][self.function()]
    }

    pub fn function(self) -> FunctionId {
        self as FunctionId
    }

    /// The functions that a transition can run: every hook but `update`.
    pub fn in_transitions() -> Vec<FunctionId> {
        Self::ALL.iter().filter(|&&hook| hook != Self::Update).map_list(|hook| hook.function())
    }

    pub fn is_for_family(self) -> bool {
        matches!(self, Self::EnterFamily | Self::ExitFamily)
    }
}

carried! {
    pub struct Shape {
        pub unrealscript: bool,
        /// The traits in `derive(..)`.
        pub promises: Vec<String>,
        pub context: Option<Context>,
        pub initial: StateKey,
        /// Whether state 0 is a `Null` that the macro added.
        pub has_null: bool,
        pub classes: Vec<Class>,
        pub states: Vec<State>,
        pub functions: Vec<Function>,
        /// The names of labels by number, once there are any. Number 0 is `begin`.
        pub labels: Vec<String>,
        pub blocks: Vec<Block>,
        pub sites: Vec<Site>,
    }

    pub struct Context {
        /// For messages.
        pub text: String,
        pub lifetimes: usize,
        /// The generic parameters of the class that it names.
        pub params: Vec<usize>,
    }

    pub struct Class {
        pub name: String,
        /// How many generic parameters it and its parents have, not counting those that take a subclass.
        pub params: usize,
        /// Which of the struct's generic arguments takes its subclass. `None` unless it is open.
        pub kind_argument: Option<usize>,
        /// The generic parameters that its class trait takes.
        pub trait_params: Vec<usize>,
    }

    pub struct State {
        pub name: String,
        pub class: usize,
        pub base: Option<StateKey>,
        pub is_abstract: bool,
        pub default: Option<StateKey>,
        pub aliases: Vec<String>,
        pub data: Option<Data>,
        pub summary: String,
    }

    pub struct Data {
        /// The class's generic parameter for each of its own.
        pub params: Vec<usize>,
        pub has_default: bool,
    }

    pub struct Function {
        pub name: String,
        pub class: usize,
        pub label: Option<usize>,
        /// Private, restricted or public: 0, 1 or 2.
        pub openness: usize,
        pub signature: Signature,
        /// Why it can have only the one global version, such as "returns `impl Trait`".
        pub fixed: Option<String>,
        /// Whether its class exports a constant that says if its result has a `Default`.
        pub probed: bool,
    }

    pub struct Signature {
        pub mutable: bool,
        pub generics: usize,
        /// The types of the parameters, then of the result, as text.
        pub types: Vec<String>,
    }

    /// All that one class says about one state, or globally.
    pub struct Block {
        pub class: usize,
        pub state: Option<StateKey>,
        /// Whether it has the `extends` option.
        pub names_base: bool,
        /// Sorted by function.
        pub versions: Vec<Version>,
        /// In source order.
        pub conditions: Vec<Condition>,
        pub after: Option<After>,
    }

    pub struct Version {
        pub function: FunctionId,
        pub ignored: bool,
        pub script: Option<Script>,
        /// Whether it calls `goto`, or hands `self` to code that the macro cannot see.
        pub escapes: bool,
        pub calls: Vec<FunctionId>,
        pub gotos: Vec<StateKey>,
    }

    pub struct Script {
        pub start: usize,
        pub waits: String,
    }

    pub struct Condition {
        pub function: FunctionId,
        pub target: StateKey,
        /// Whether it returns the target rather than a `bool`.
        pub supplies: bool,
    }

    pub struct After {
        pub seconds: String,
        pub target: StateKey,
    }

    /// A `super` or `global` call, whose version depends on the real class.
    pub struct Site {
        pub block: BlockId,
        pub function: FunctionId,
        pub is_global: bool,
        /// `Some` for `super::<Base>`.
        pub base: Option<StateKey>,
    }
}

impl Script {
    /// The position of its last wait.
    pub fn end(&self) -> usize {
        self.start + self.waits.len()
    }
}

impl Block {
    pub fn version(&self, function: FunctionId) -> Option<&Version> {
        self.place(function).ok().map(|place| &self.versions[place])
    }

    pub fn version_mut(&mut self, function: FunctionId) -> Option<&mut Version> {
        self.place(function).ok().map(|place| &mut self.versions[place])
    }

    /// False if the block already has a version of that function.
    pub fn add(&mut self, version: Version) -> bool {
        self.place(version.function).map_err(|place| self.versions.insert(place, version)).is_err()
    }

    fn place(&self, function: FunctionId) -> Result<usize, usize> {
        self.versions.binary_search_by_key(&function, |version| version.function)
    }
}

impl Shape {
    /// The place in `classes` of the class being compiled.
    pub fn depth(&self) -> usize {
        self.classes.len() - 1
    }

    pub fn class(&self) -> &Class {
        &self.classes[self.depth()]
    }

    /// The state and all that it extends, inside out.
    pub fn lineage(&self, state: StateKey) -> Vec<StateKey> {
        std::iter::successors(Some(state), |&state| self.states[state].base).list()
    }

    pub fn is_within(&self, state: StateKey, family: StateKey) -> bool {
        self.lineage(state).contains(&family)
    }

    /// The states that have an id.
    pub fn concrete(&self) -> Vec<StateKey> {
        (0..self.states.len()).filter_list(|&state| !self.states[state].is_abstract)
    }

    /// Every version of a label, in the order of their positions.
    pub fn scripts(&self) -> Vec<(BlockId, FunctionId, &Script)> {
        let mut scripts = Vec::<(_, _, &Script)>::new();
        for (id, block) in self.blocks.iter().enumerate() {
            for Version { function, script, .. } in &block.versions {
                if let Some(script) = script {
                    let place = scripts.partition_point(|(_, _, earlier)| earlier.start < script.start);
                    scripts.insert(place, (id, *function, script));
                }
            }
        }
        scripts
    }

    /// The state that `goto` enters for this one.
    pub fn entered(&self, mut state: StateKey) -> Option<StateKey> {
        while self.states[state].is_abstract {
            state = self.states[state].default?;
        }
        Some(state)
    }
}
