//! What a shape holds.

use super::carry::{self, Carry, carried};
use super::index::{BlockId, FrameId, FunctionId, Level, SiteId, StateKey, Table};

carried! {
    #[derive(Clone, Copy, PartialEq, Debug, Default)]
    pub enum Role {
        #[default]
        Method,
        Hook,
        Label,
        Latent,
    }

    #[derive(Clone, Copy, PartialEq, PartialOrd, Debug, Default)]
    pub enum Openness {
        #[default]
        Private,
        Restricted,
        Public,
    }

    /// Whether a value holds `self` borrowed, from surely not to surely.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
    pub enum Lending {
        #[default]
        Plain,
        /// It comes from code that the macro cannot see, or its type could hide a lifetime.
        Unseen,
        Borrow,
    }

    /// What is known of the seconds of a wait or an `after`.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
    pub enum Length {
        /// A literal of a few seconds.
        #[default]
        Short,
        Constant,
        /// They are evaluated once, and kept.
        Computed,
    }

    /// What a transition does to the stack.
    #[derive(Clone, Copy, PartialEq, Debug, Default)]
    pub enum Way {
        #[default]
        Goto,
        Push,
        Replace,
        Pop,
    }

    #[derive(Clone, Copy, PartialEq, Debug)]
    pub enum Promise {
        Debug,
        Clone,
        PartialEq,
        Eq,
        Hash,
        Send,
        Sync,
        Serialize,
        Deserialize,
    }
}

carried! {
    pub struct Shape {
        pub unrealscript: bool,
        /// The traits in `derive(..)`.
        pub promises: Vec<Promise>,
        pub context: Option<Context>,
        /// Whether an open class in the chain has bound its subclass by `'static`.
        pub has_static_kind: bool,
        pub initial: StateKey,
        /// Whether state 0 is a `Null` that the macro added.
        pub has_null: bool,
        pub classes: Table<Level, Class>,
        pub states: Table<StateKey, State>,
        pub functions: Table<FunctionId, Function>,
        /// The names of labels by number, once there are any. Number 0 is `begin`.
        pub labels: Vec<String>,
        /// The functions that are `#[timer]`s, by number.
        pub timers: Vec<Timer>,
        /// The functions that are `#[switchable]`, by number.
        pub switches: Vec<FunctionId>,
        /// The state of the block that first declares each of those.
        pub switch_homes: Vec<Option<StateKey>>,
        /// The functions that are `#[event]`s, by number.
        pub events: Vec<FunctionId>,
        /// How many states can be paused.
        pub stack: usize,
        /// Whether a table may add states.
        pub authored: bool,
        pub regions: Vec<Region>,
        pub histories: Vec<History>,
        pub blocks: Table<BlockId, Block>,
        pub sites: Table<SiteId, Site>,
        /// In the order of their positions.
        pub scripts: Vec<Script>,
        pub frames: Table<FrameId, Frame>,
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
        pub aliases: Vec<String>,
        /// How many generic parameters it and its parents have, not counting those that take a subclass.
        pub params: usize,
        /// Which of the struct's generic arguments takes its subclass. `None` unless it is open.
        pub kind_argument: Option<usize>,
        /// The generic parameters that its class trait takes.
        pub trait_params: Vec<usize>,
    }

    pub struct State {
        pub name: String,
        pub class: Level,
        pub base: Option<StateKey>,
        pub is_abstract: bool,
        pub is_uninterruptible: bool,
        pub default: Option<StateKey>,
        pub aliases: Vec<String>,
        /// The retired states that it stands in for.
        pub replaces: Vec<String>,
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
        pub class: Level,
        pub role: Role,
        pub openness: Openness,
        pub signature: Signature,
        /// Why it can have only the one global version, such as "returns `impl Trait`".
        pub fixed: Option<String>,
        /// Whether its class exports a constant that says if its result has a `Default`.
        pub probed: bool,
        /// The names that saves may have for it.
        pub aliases: Vec<String>,
    }

    pub struct Signature {
        pub mutable: bool,
        /// It gives a real future, as a script does not.
        pub is_async: bool,
        /// Those that are no lifetimes.
        pub generics: usize,
        pub takes_impl_trait: bool,
        /// The types of its parameters and of its result, without lifetimes. Tokens cannot cross crates.
        pub params: Vec<String>,
        pub result: Option<String>,
        pub lending: Lending,
    }

    pub struct History {
        pub family: StateKey,
        /// Whether it has the option. A region inside a deep family remembers for that family's sake.
        pub is_own: bool,
        pub is_deep: bool,
        pub keeps_deep: bool,
    }

    pub struct Region {
        pub key: StateKey,
        pub host: Option<StateKey>,
    }

    pub struct Timer {
        pub function: FunctionId,
        /// The family that it belongs to, or `None` if it is the object's.
        pub owner: Option<StateKey>,
    }

    /// All that one class, or one of its shared parts, says about one state, or globally.
    pub struct Block {
        pub class: Level,
        /// The name of that part.
        pub part: Option<String>,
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
        /// Which of its class's ways to name the generic parameters it is written in.
        pub naming: usize,
        /// Whether it calls `goto`, or hands `self` to code that the macro cannot see.
        pub escapes: bool,
        pub calls: Vec<FunctionId>,
        pub gotos: Vec<Goto>,
        /// Whether it calls `pop_state`.
        pub pops: bool,
        /// Whether it has a `goto` that names no state.
        pub computes_target: bool,
    }

    /// A call of `goto`, `push_state` or `replace_state` that names its target.
    #[derive(PartialEq)]
    pub struct Goto {
        pub way: Way,
        pub target: StateKey,
    }

    /// One version of a label or of a latent function.
    pub struct Script {
        pub block: BlockId,
        pub function: FunctionId,
        /// Its first position. Each wait has one of those that follow.
        pub start: usize,
        pub waits: Vec<Wait>,
        /// Whether a load that cannot find its wait may start it again.
        pub restarts: bool,
        /// The clues of all its waits, in hex.
        pub clues: String,
        /// What the first form of a saved `State` records of its waits and its lasting locals.
        pub outline: String,
        /// A hash of the locals that it holds only to drop them, which the outline leaves out. Zero if it has none.
        pub held: usize,
    }

    pub struct Wait {
        pub frame: Option<FrameId>,
        /// Whether the code can go on without that frame, all of whose locals are only held.
        pub only_holds: bool,
        /// Whether the outline counts none of them.
        pub is_frame_unoutlined: bool,
        /// `Some` if it counts time. For a call, that is its limit.
        pub length: Option<Length>,
        /// Whether that is computed, and cannot be evaluated again for a save that lacks it.
        pub needs_saved_length: bool,
        /// Whether it is a sleep, or a call with no limit and no condition.
        pub is_plain: bool,
        /// The number of the event that it waits for.
        pub event: Option<usize>,
        /// The latent function, if it is a call.
        pub calls: Option<FunctionId>,
        /// `Some` for a call through `super` or `global`.
        pub site: Option<SiteId>,
    }

    /// The locals that a script keeps at some of its waits.
    pub struct Frame {
        pub class: Level,
        /// Whether its struct takes the generic parameters of that class.
        pub is_generic: bool,
    }

    pub struct Condition {
        pub function: FunctionId,
        /// `None` if it returns an id or a destination, or pops.
        pub target: Option<StateKey>,
        pub way: Way,
        /// Whether it returns the target rather than a `bool`.
        pub supplies: bool,
        /// Conditions of one class that are written alike have the same number.
        pub test: usize,
    }

    pub struct After {
        pub seconds: String,
        pub length: Length,
        /// `None` if it pops.
        pub target: Option<StateKey>,
        pub way: Way,
        /// As for a version.
        pub naming: usize,
    }

    /// A `super` or `global` call, whose version depends on the real class.
    #[derive(PartialEq, Eq, Hash)]
    pub struct Site {
        pub block: BlockId,
        pub function: FunctionId,
        pub is_global: bool,
        /// `Some` for `super::<Base>`.
        pub base: Option<StateKey>,
        /// `Some` for `super::<part>`.
        pub part: Option<String>,
    }
}

impl Promise {
    pub const ALL: [Self; 9] = [
        Self::Debug,
        Self::Clone,
        Self::PartialEq,
        Self::Eq,
        Self::Hash,
        Self::Send,
        Self::Sync,
        Self::Serialize,
        Self::Deserialize,
    ];

    /// Those that a `State` has if all its values do.
    pub const FOR_VALUES: [Self; 7] =
        [Self::Clone, Self::PartialEq, Self::Eq, Self::Hash, Self::Debug, Self::Serialize, Self::Deserialize];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn needs_serde(self) -> bool {
        matches!(self, Self::Serialize | Self::Deserialize)
    }
}

impl Role {
    pub fn is_script(self) -> bool {
        matches!(self, Self::Label | Self::Latent)
    }
}

impl Script {
    /// The position of its last wait.
    pub fn end(&self) -> usize {
        self.start + self.waits.len()
    }

    /// Each wait with its position.
    pub fn positions(&self) -> impl Iterator<Item = (usize, &Wait)> {
        (self.start + 1..).zip(&self.waits)
    }
}

impl Wait {
    pub fn is_limited_call(&self) -> bool {
        self.calls.is_some() && self.length.is_some()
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
        self.versions.binary_search_by_key(&function.0, |version| version.function.0)
    }
}

impl Shape {
    pub fn encode(&self) -> String {
        carry::encode(self)
    }

    /// Fails with a sentence about the two formats.
    pub fn decode(text: &str) -> Result<Self, String> {
        carry::decode(text)
    }

    /// That of the class being compiled.
    pub fn level(&self) -> Level {
        Level(self.classes.len() - 1)
    }

    pub fn promises_serde(&self) -> bool {
        [Promise::Serialize, Promise::Deserialize].iter().all(|promise| self.promises.contains(promise))
    }

    pub fn parent(&self) -> Option<Level> {
        self.level().0.checked_sub(1).map(Level)
    }

    pub fn class(&self) -> &Class {
        &self.classes[self.level()]
    }

    /// The state and all that it extends, inside out.
    pub fn lineage(&self, state: StateKey) -> impl Iterator<Item = StateKey> {
        std::iter::successors(Some(state), |&state| self.states[state].base)
    }

    pub fn is_within(&self, state: StateKey, family: StateKey) -> bool {
        self.lineage(state).any(|ancestor| ancestor == family)
    }

    /// The states that have an id.
    pub fn concrete(&self) -> impl Iterator<Item = StateKey> {
        self.states.iter().filter(|(_, state)| !state.is_abstract).map(|(key, _)| key)
    }

    /// By family: its states that have an id.
    pub fn members(&self) -> Table<StateKey, Vec<StateKey>> {
        let mut members = self.states.map(|_, _| Vec::new());
        for state in self.concrete() {
            self.lineage(state).for_each(|family| members[family].push(state));
        }
        members
    }

    /// The state that `goto` enters for this one.
    pub fn entered(&self, mut state: StateKey) -> Option<StateKey> {
        while self.states[state].is_abstract {
            state = self.states[state].default?;
        }
        Some(state)
    }

    /// The same, unless a history decides which that is.
    pub fn surely_entered(&self, state: StateKey) -> Option<StateKey> {
        let mut way = std::iter::successors(Some(state), |&state| self.states[state].default);
        self.entered(state).filter(|_| {
            !way.any(|state| self.histories.iter().any(|history| history.is_own && history.family == state))
        })
    }

    pub fn label_number(&self, function: FunctionId) -> Option<usize> {
        let declared = &self.functions[function];
        self.labels.iter().position(|label| declared.role == Role::Label && *label == declared.name)
    }

    pub fn timer_number(&self, function: FunctionId) -> Option<usize> {
        self.timers.iter().position(|timer| timer.function == function)
    }

    pub fn switch_number(&self, function: FunctionId) -> Option<usize> {
        self.switches.iter().position(|&switch| switch == function)
    }

    pub fn event_number(&self, function: FunctionId) -> Option<usize> {
        self.events.iter().position(|&event| event == function)
    }

    /// The shape as it was before the first script that passes the test was added.
    pub fn before_script(&self, test: impl Fn(&Script) -> bool) -> Self {
        let (earlier, later) = self.scripts.split_at(self.scripts.iter().take_while(|it| !test(it)).count());
        let next_frame = later.iter().flat_map(|script| &script.waits).filter_map(|wait| wait.frame).min();
        let frames = self.frames.values().take(next_frame.map_or(usize::MAX, |frame| frame.0)).cloned().collect();
        Self { scripts: earlier.to_vec(), frames, ..self.clone() }
    }

    /// Takes over the scripts and frames that `whole` has beyond its own.
    pub fn add_later_scripts(&mut self, whole: &Self) {
        self.scripts.extend(whole.scripts.iter().skip(self.scripts.len()).cloned());
        for frame in whole.frames.values().skip(self.frames.len()) {
            self.frames.push(frame.clone());
        }
    }

    /// `block`, unless it ignores the function.
    pub fn with_body(&self, block: Option<BlockId>, function: FunctionId) -> Option<BlockId> {
        block.filter(|&block| self.blocks[block].version(function).is_some_and(|version| !version.ignored))
    }
}
