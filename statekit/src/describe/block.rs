use core::fmt::{self, Debug, Display};
use core::iter;

use super::raw::{RawBlock, RawEdge};
use super::{Class, StateInfo};
use crate::meta::catalog::NONE;
use crate::meta::way::Way;

/// What one class says about one state, or its global versions.
///
/// It displays as `Monster.Idle`, or as `Monster` if it is global. That of a shared part is `Monster[stunnable].Idle`.
#[derive(Clone, Copy)]
pub struct Block {
    pub(super) class: Class,
    pub(super) raw: &'static RawBlock,
}

impl Class {
    /// Every block, global or of a state, of the class and of its parents.
    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = Block> + Clone {
        self.raw.blocks.iter().map(move |raw| Block { class: self, raw })
    }

    /// In lookup order.
    #[inline]
    pub(super) fn global_blocks(self) -> impl Iterator<Item = Block> + Clone {
        self.blocks_at(self.raw.globals)
    }

    #[inline]
    pub(super) fn blocks_at(self, places: &'static [u16]) -> impl Iterator<Item = Block> + Clone {
        places.iter().map(move |&place| self.block_at(place))
    }

    #[inline]
    pub(crate) fn block_at(self, place: u16) -> Block {
        Block { class: self, raw: &self.raw.blocks[usize::from(place)] }
    }
}

impl StateInfo {
    /// The blocks in which a function is sought in this state, the global ones last.
    #[inline]
    pub fn lookup_order(self) -> impl Iterator<Item = Block> + Clone {
        self.class.blocks_at(self.raw().order).chain(self.class.global_blocks())
    }

    /// The blocks that supply a function, hook, condition or script in this state: first the one whose version runs,
    /// then the one whose version would run without it, which is what `super` reaches, and so on.
    #[inline]
    pub fn versions(self, name: &str) -> impl Iterator<Item = Block> + Clone {
        // The states that extend a family's base do not inherit its family hooks.
        let inherits = !matches!(name, "enter_family" | "exit_family");
        // Nor do a region's hooks and labels fall back to global ones.
        let is_own_line = move |block: &Block| {
            let is_hook = matches!(name, "enter" | "exit" | "update")
                || self.class.raw.has_stack && matches!(name, "pause" | "resume");
            block.state().is_some() || self.region().is_none() || !is_hook && block.labels().all(|label| label != name)
        };
        let supplies = move |block: &Block| {
            block.has_version(name) && is_own_line(block) && (inherits || block.raw.state == self.key)
        };
        iter::successors(self.lookup_order().find(supplies), move |block| {
            self.class.blocks_at(block.raw.above).find(supplies)
        })
    }
}

impl Block {
    /// The name of the class that it is written in.
    #[inline]
    pub fn declared_in(self) -> &'static str {
        self.class.name_at(self.raw.class)
    }

    /// The name of the shared part that it is written in, which [that class](Self::declared_in) lists.
    #[inline]
    pub fn part(self) -> Option<&'static str> {
        self.raw.part
    }

    /// Those of its `after`, as they are written.
    #[cfg(feature = "inspect")]
    #[inline]
    pub(crate) fn after_seconds(self) -> &'static str {
        self.raw.after.map_or("", |(seconds, ..)| seconds)
    }

    /// Whether it is written in a parent class.
    #[inline]
    pub fn is_inherited(self) -> bool {
        self.class.is_parent(self.raw.class)
    }

    /// Its state, or `None` if it is global.
    #[inline]
    pub fn state(self) -> Option<StateInfo> {
        (self.raw.state != NONE).then(|| self.class.state_at(self.raw.state))
    }

    /// The functions, hooks and conditions that it has a body for.
    #[inline]
    pub fn functions(self) -> impl Iterator<Item = &'static str> + Clone {
        self.raw.functions.split_ascii_whitespace()
    }

    /// Its labels.
    #[inline]
    pub fn labels(self) -> impl Iterator<Item = &'static str> + Clone {
        self.raw.labels.split_ascii_whitespace()
    }

    /// The latent functions that it has a body for.
    #[inline]
    pub fn latent_functions(self) -> impl Iterator<Item = &'static str> + Clone {
        self.raw.latents.split_ascii_whitespace()
    }

    /// The functions that it `ignores`.
    #[inline]
    pub fn ignores(self) -> impl Iterator<Item = &'static str> + Clone {
        self.raw.ignores.split_ascii_whitespace()
    }

    /// Its conditions, its `after`, and then each `goto`, `push_state` or `replace_state` in its handlers, as far as
    /// they name a target.
    ///
    /// A `goto` to a computed id, or one in a method outside the class's module, is not known here.
    #[inline]
    pub fn transitions(self) -> impl Iterator<Item = Transition> + Clone {
        self.edges().filter_map(|Edge { trigger, way, to }| Some(Transition { trigger, way, to: to? }))
    }

    /// What makes each of its pops, in the same order. A pop has no fixed target, and so is no [`Transition`].
    #[inline]
    pub fn pops(self) -> impl Iterator<Item = Trigger> + Clone {
        self.edges().filter(|edge| edge.way == Way::Pop).map(|edge| edge.trigger)
    }

    #[inline]
    pub(super) fn edges(self) -> impl Iterator<Item = Edge> + Clone {
        let after = self.raw.after.map(|after| self.edge(after, Trigger::After));
        let gotos = self.raw.gotos.iter().map(move |&goto @ (handler, ..)| {
            let is_timer = self.class.timer_functions().any(|timer| timer == handler);
            self.edge(goto, if is_timer { Trigger::Timer } else { Trigger::Goto })
        });
        self.raw
            .conditions
            .iter()
            .map(move |&condition| self.edge(condition, Trigger::Condition))
            .chain(after)
            .chain(gotos)
    }

    #[inline]
    fn edge(self, (text, way, key): RawEdge, trigger: fn(&'static str) -> Trigger) -> Edge {
        Edge { trigger: trigger(text), way, to: (key != NONE).then(|| self.class.state_at(key)) }
    }

    #[inline]
    pub(super) fn names(self) -> impl Iterator<Item = &'static str> + Clone {
        self.functions().chain(self.ignores()).chain(self.labels()).chain(self.latent_functions())
    }

    #[inline]
    fn has_version(self, name: &str) -> bool {
        // Searching is far quicker than splitting, and a block of a large class has hundreds of names.
        [self.raw.functions, self.raw.ignores, self.raw.labels, self.raw.latents]
            .iter()
            .any(|list| list.contains(name) && list.split_ascii_whitespace().any(|known| known == name))
    }
}

impl Display for Block {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.declared_in())?;
        self.part().map_or(Ok(()), |part| write!(f, "[{part}]"))?;
        self.state().map_or(Ok(()), |state| write!(f, ".{}", state.name()))
    }
}

impl Debug for Block {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Block({self})")
    }
}

/// A transition that is written in a [`Block`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Transition {
    /// What makes it.
    pub trigger: Trigger,
    /// The state that it names.
    pub to: StateInfo,
    /// What it does to the stack. Never [`Way::Pop`]: see [`Block::pops`].
    pub way: Way,
}

/// A transition, a pop, or a condition that picks its target.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub trigger: Trigger,
    pub way: Way,
    pub to: Option<StateInfo>,
}

/// What makes a [`Transition`]. It displays as `when sees_player`, `after 2.0`, `interact()` or `timer blink`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// The condition of this name.
    Condition(&'static str),
    /// An `after`, with its seconds as they are written.
    After(&'static str),
    /// A `goto` in the handler of this name.
    Goto(&'static str),
    /// A `goto` in the timer function of this name.
    Timer(&'static str),
}

impl Display for Trigger {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(name) => write!(f, "when {name}"),
            Self::After(seconds) => write!(f, "after {seconds}"),
            Self::Goto(handler) => write!(f, "{handler}()"),
            Self::Timer(function) => write!(f, "timer {function}"),
        }
    }
}
