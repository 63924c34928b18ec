use core::fmt::{self, Debug, Display};

use super::graphviz::Graphviz;
use super::mermaid::Mermaid;
use super::raw::{Described, RawClass};
use super::table::Table;
use super::{Block, StateInfo};

/// The description of a class, with all that it inherits. See the [module](super) for an example.
#[derive(Clone, Copy)]
pub struct Class {
    pub(super) raw: &'static RawClass,
}

impl Class {
    /// Describes `C`, such as `Door` or `Monster<BugEyed>`.
    pub const fn of<C: Described>() -> Self {
        Self { raw: C::DESCRIPTION }
    }

    /// The class's name. For `Monster<BugEyed>` it is `BugEyed`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.raw.catalog.class
    }

    /// The names of the classes that it extends, nearest first.
    #[inline]
    pub fn parents(self) -> impl Iterator<Item = &'static str> + Clone {
        self.raw.classes.iter().rev().skip(1).copied()
    }

    /// Every state, abstract ones too: inherited ones first, then in the order of declaration.
    #[inline]
    pub fn states(self) -> impl Iterator<Item = StateInfo> + Clone {
        (0..).zip(self.raw.states).map(move |(key, _)| self.state_at(key))
    }

    /// The states that extend no other: the top of the state tree.
    #[inline]
    pub fn roots(self) -> impl Iterator<Item = StateInfo> + Clone {
        self.states().filter(|state| state.base().is_none())
    }

    /// The state with this name or alias. For an object's current state, pass `state.id().name()`.
    #[inline]
    pub fn state(self, name: &str) -> Option<StateInfo> {
        self.raw.catalog.find(name).map(|key| self.state_at(key))
    }

    /// The state that a new object is in.
    #[inline]
    pub fn initial(self) -> StateInfo {
        self.state_at(self.raw.initial)
    }

    /// Every block, global or of a state, of the class and of its parents.
    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = Block> + Clone {
        self.raw.blocks.iter().map(move |raw| Block { class: self, raw })
    }

    /// Displays as a Mermaid flowchart of the states and the transitions between them.
    #[inline]
    pub fn mermaid(self) -> impl Display {
        Mermaid(self)
    }

    /// Displays as the same diagram in Graphviz's DOT language.
    #[inline]
    pub fn graphviz(self) -> impl Display {
        Graphviz(self)
    }

    /// Displays as a text table: for each state and function, the version that runs and those that follow it.
    #[inline]
    pub fn table(self) -> impl Display {
        Table(self)
    }

    #[inline]
    pub(super) fn state_at(self, key: u16) -> StateInfo {
        StateInfo { class: self, key }
    }

    #[inline]
    pub(super) fn blocks_at(self, places: &'static [u16]) -> impl Iterator<Item = Block> + Clone {
        places.iter().map(move |&place| Block { class: self, raw: &self.raw.blocks[usize::from(place)] })
    }

    #[inline]
    pub(super) fn name_at(self, depth: u16) -> &'static str {
        self.raw.classes[usize::from(depth)]
    }

    #[inline]
    pub(super) fn is_parent(self, depth: u16) -> bool {
        usize::from(depth) + 1 < self.raw.classes.len()
    }
}

impl Debug for Class {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Class({})", self.name())
    }
}
