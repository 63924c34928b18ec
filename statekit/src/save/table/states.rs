//! The tree of a table's states: `"*"`, the compiled ones and the authored ones.

use std::collections::HashMap;
use std::iter;
use std::prelude::rust_2024::*;
use std::sync::Arc;

use crate::meta::catalog::{Catalog, NONE};

pub const ALL_STATES: &str = "*";

/// A state's number. The compiled ones have their keys, and `"*"` and the authored ones follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub usize);

impl From<u16> for Slot {
    fn from(key: u16) -> Self {
        Self(key.into())
    }
}

#[derive(Clone, PartialEq)]
pub struct AuthoredState {
    pub name: Arc<str>,
    pub base: Slot,
    /// The key of the state whose code it runs. It is `NONE` only in a table with mistakes.
    pub compiled: u16,
}

#[derive(Clone, PartialEq)]
pub struct States {
    pub catalog: &'static Catalog,
    pub authored: Vec<AuthoredState>,
    /// The names and aliases of the authored ones.
    pub authored_names: HashMap<Arc<str>, Slot>,
}

impl States {
    pub fn compiled(catalog: &'static Catalog) -> Self {
        Self { catalog, authored: Vec::new(), authored_names: HashMap::new() }
    }

    /// That of `"*"`.
    pub fn root(&self) -> Slot {
        Slot(self.catalog.names.len())
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        (0..=self.root().0 + self.authored.len()).map(Slot)
    }

    /// That of the authored state at this place.
    pub fn slot_of(&self, place: usize) -> Slot {
        Slot(self.root().0 + 1 + place)
    }

    pub fn authored(&self, slot: Slot) -> Option<&AuthoredState> {
        self.authored.get(slot.0.checked_sub(self.root().0 + 1)?)
    }

    /// The key of the state itself, or of the one whose code it runs. `None` for `"*"`.
    pub fn key(&self, slot: Slot) -> Option<u16> {
        let key = if slot < self.root() { slot.0 as u16 } else { self.authored(slot)?.compiled };
        (key != NONE).then_some(key)
    }

    pub fn name(&self, slot: Slot) -> &str {
        let compiled = || self.catalog.names.get(slot.0).copied().unwrap_or(ALL_STATES);
        self.authored(slot).map_or_else(compiled, |state| &state.name)
    }

    /// Without `"*"`.
    pub fn names(&self) -> Vec<&str> {
        self.slots().filter(|&slot| slot != self.root()).map(|slot| self.name(slot)).collect()
    }

    /// The state with this name or alias.
    pub fn find(&self, name: &str) -> Option<Slot> {
        self.authored_names.get(name).copied().or_else(|| self.catalog.find(name).map(Slot::from))
    }

    /// Whether an object can be in it, so that it needs a value.
    pub fn is_concrete(&self, slot: Slot) -> bool {
        slot > self.root() || self.key(slot).is_some_and(|key| self.catalog.index(key).is_some())
    }

    pub fn base(&self, slot: Slot) -> Option<Slot> {
        match self.catalog.bases.get(slot.0) {
            Some(&NONE) => Some(self.root()),
            Some(&base) => Some(base.into()),
            None => self.authored(slot).map(|state| state.base),
        }
    }

    /// The state, those that it extends, and `"*"`.
    pub fn lineage(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        iter::successors(Some(slot), |&slot| self.base(slot))
    }

    /// By slot: the states that extend it.
    pub fn children(&self) -> Vec<Vec<Slot>> {
        let mut children: Vec<_> = self.slots().map(|_| Vec::new()).collect();
        for (slot, base) in self.slots().filter_map(|slot| Some((slot, self.base(slot)?))) {
            children[base.0].push(slot);
        }
        children
    }
}
