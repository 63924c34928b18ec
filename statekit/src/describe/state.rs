use core::fmt::{self, Debug};
use core::iter;

use super::raw::RawState;
use super::{Block, Class};
use crate::meta::catalog::NONE;

/// The description of one state of a [`Class`].
#[derive(Clone, Copy)]
pub struct StateInfo {
    pub(super) class: Class,
    pub(super) key: u16,
}

impl StateInfo {
    /// The state's name.
    #[inline]
    pub fn name(self) -> &'static str {
        self.class.raw.catalog.name(self.key)
    }

    /// The first paragraph of its docs, on one line. Empty if it has none.
    #[inline]
    pub fn summary(self) -> &'static str {
        self.raw().summary
    }

    /// The name of the class that first declares it.
    #[inline]
    pub fn declared_in(self) -> &'static str {
        self.class.name_at(self.raw().class)
    }

    /// Whether a parent class declares it.
    #[inline]
    pub fn is_inherited(self) -> bool {
        self.class.is_parent(self.raw().class)
    }

    /// Whether it is `abstract`, and so is never the current state.
    #[inline]
    pub fn is_abstract(self) -> bool {
        self.class.raw.catalog.index(self.key).is_none()
    }

    /// Whether it has state data of its own.
    #[inline]
    pub fn has_data(self) -> bool {
        self.raw().has_data
    }

    /// The state that it extends.
    #[inline]
    pub fn base(self) -> Option<StateInfo> {
        let base = self.class.raw.catalog.bases[usize::from(self.key)];
        (base != NONE).then(|| self.class.state_at(base))
    }

    /// The states that extend it directly.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = StateInfo> + Clone {
        self.class.states().filter(move |state| state.base().is_some_and(|base| base.key == self.key))
    }

    /// For an abstract state with a `default`, the state that `goto` enters in its place.
    #[inline]
    pub fn default_child(self) -> Option<StateInfo> {
        let catalog = self.class.raw.catalog;
        let entered = *catalog.keys.get(usize::from(catalog.enters[usize::from(self.key)]))?;
        (entered != self.key).then(|| self.class.state_at(entered))
    }

    /// The blocks in which a function is sought in this state, the global ones last.
    #[inline]
    pub fn lookup_order(self) -> impl Iterator<Item = Block> + Clone {
        self.class.blocks_at(self.raw().order).chain(self.class.blocks_at(self.class.raw.globals))
    }

    /// The blocks that supply a function, hook, condition or label in this state: first the one whose version runs,
    /// then the one whose version would run without it, which is what `super` reaches, and so on.
    #[inline]
    pub fn versions(self, name: &str) -> impl Iterator<Item = Block> + Clone {
        // The states that extend a family's base do not inherit its family hooks.
        let inherits = !matches!(name, "enter_family" | "exit_family");
        let supplies = move |block: &Block| block.has_version(name) && (inherits || block.raw.state == self.key);
        iter::successors(self.lookup_order().find(supplies), move |block| {
            self.class.blocks_at(block.raw.above).find(supplies)
        })
    }

    #[inline]
    fn raw(self) -> &'static RawState {
        &self.class.raw.states[usize::from(self.key)]
    }
}

impl Debug for StateInfo {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StateInfo({})", self.name())
    }
}
