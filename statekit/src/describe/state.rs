use core::fmt::{self, Debug};

use super::Class;
use super::raw::RawState;
use crate::meta::catalog::NONE;

/// The description of one state of a [`Class`].
#[derive(Clone, Copy)]
pub struct StateInfo {
    pub(crate) class: Class,
    pub(crate) key: u16,
}

impl Class {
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

    #[inline]
    pub(crate) fn state_at(self, key: u16) -> StateInfo {
        StateInfo { class: self, key }
    }
}

impl StateInfo {
    /// The state's name.
    #[inline]
    pub fn name(self) -> &'static str {
        self.class.raw.catalog.name(self.key)
    }

    /// Its place in [`Class::states`].
    #[inline]
    pub fn index(self) -> usize {
        self.key.into()
    }

    /// The other names that saves and tables may know it by.
    #[inline]
    pub fn aliases(self) -> impl Iterator<Item = &'static str> + Clone {
        self.class.raw.catalog.aliases.iter().filter(move |&&(_, key)| key == self.key).map(|&(alias, _)| alias)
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

    /// Whether it is a region: the root of a line of its own.
    #[inline]
    pub fn is_region(self) -> bool {
        self.raw().is_region
    }

    /// For a region, the family that it is live in, unless it always is.
    #[inline]
    pub fn host(self) -> Option<StateInfo> {
        (self.raw().host != NONE).then(|| self.class.state_at(self.raw().host))
    }

    /// The region that it is, or is a state of.
    #[inline]
    pub fn region(self) -> Option<StateInfo> {
        self.class.raw.catalog.lineage(self.key).map(|key| self.class.state_at(key)).find(|state| state.is_region())
    }

    /// Whether it is `uninterruptible`.
    #[inline]
    pub fn is_uninterruptible(self) -> bool {
        self.raw().is_uninterruptible
    }

    /// `shallow` or `deep`, if it has a history.
    #[inline]
    pub fn history(self) -> Option<&'static str> {
        self.raw().history.map(|is_deep| if is_deep { "deep" } else { "shallow" })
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

    #[inline]
    pub(super) fn raw(self) -> &'static RawState {
        &self.class.raw.states[usize::from(self.key)]
    }
}

impl Debug for StateInfo {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StateInfo({})", self.name())
    }
}
