//! A state that a table names, as something to go to.

use std::fmt::{self, Debug, Display};
use std::format;
use std::marker::PhantomData;
use std::prelude::rust_2024::*;
use std::sync::Arc;

use super::states::{Slot, States};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::meta::cause::Cause;
use crate::state::class::{Flat, Id, Stateful};
use crate::state::destination::Destination;
use crate::state::target::{Supplies, Target};
use crate::storage::authored::Authored;
use crate::storage::layout::Layout;
use crate::storage::tree::Tree;

/// A target with its class erased. Its numbers hold in every subclass.
#[derive(Clone, PartialEq)]
pub struct Aim {
    pub slot: Slot,
    /// That of the compiled state.
    pub key: u16,
    label: u16,
    authored: Option<Arc<str>>,
}

impl Aim {
    /// `text` is a state's name, and perhaps a label after a dot. `from` is the key of a state that the object is sure
    /// to be in. `advise` is asked about a name that is not known.
    pub fn parse<C: Stateful>(
        states: &States,
        text: &str,
        from: Option<u16>,
        advise: impl FnOnce(&str, &[&str]) -> String,
    ) -> Result<Self, String> {
        let (name, label) = text.split_once('.').map_or((text, None), |(name, label)| (name, Some(label)));
        let Some(slot) = states.find(name) else {
            return Err(format!("`{}` has no state `{name}`{}", states.catalog.class, advise(name, &states.names())));
        };
        let authored = states.authored(slot).map(|state| state.name.clone());
        // Such a state has been reported, so no table keeps this.
        let Some(key) = states.key(slot) else { return Ok(Self { slot, key: NONE, label: NONE, authored }) };
        let Some(id) = Flat::<C>::entered(key) else {
            return Err(format!("the state `{name}` is abstract and has no default; name a state inside it"));
        };
        check_data::<Flat<C>>(id, from).map_err(|lack| format!("a table cannot lead to `{name}`: {lack}"))?;
        let state = Destination::<C>::new(key, NONE);
        let label = match label.map(|label| (label, state.at_saved(label))) {
            None => NONE,
            Some((_, Some(at_label))) => at_label.label_number(),
            Some((label, None)) => {
                let labels = Vec::from_iter(state.labels());
                return Err(format!("the state `{name}` has no label `{label}`{}", advise(label, &labels)));
            }
        };
        Ok(Self { slot, key, label, authored })
    }
}

/// Whether a `goto` that supplies nothing has all the data that it needs, from every state inside `from`.
fn check_data<L: Layout>(to: L::Id, from: Option<u16>) -> Result<(), String> {
    let is_live = |family| from.is_some_and(|from| L::is_inside(from, family));
    let line = L::line_of(StateId::__key(to));
    if let Some(host) = (line > 0).then(|| L::region(line).host).filter(|&host| host != NONE && !is_live(host)) {
        check_data::<L>(entered::<L>(host)?, from)?;
    }
    check_families::<L>(to, from)
}

/// The same for the state's own families, and the regions that they open.
fn check_families<L: Layout>(to: L::Id, from: Option<u16>) -> Result<(), String> {
    let (catalog, key) = (L::Id::__CATALOG, StateId::__key(to));
    // A state that is entered from itself gets new data.
    let is_kept = |family| match from {
        Some(from) if family == key => from != key && catalog.is_within(from, key),
        from => from.is_some_and(|from| L::is_inside(from, family)),
    };
    for family in catalog.lineage(key).filter(|&family| !is_kept(family)) {
        if L::DESCRIPTION.states[usize::from(family)].has_data && !L::has_default(family) {
            return Err(format!("the data of `{}` has no `Default`", catalog.name(family)));
        }
        for region in L::REGIONS.iter().filter(|region| region.host == family) {
            check_families::<L>(entered::<L>(region.key)?, None)?;
        }
    }
    Ok(())
}

fn entered<L: Layout>(key: u16) -> Result<L::Id, String> {
    L::entered(key)
        .ok_or_else(|| format!("`{}` would have to be entered, and has no default", L::Id::__CATALOG.name(key)))
}

/// A compiled or authored state that a table has named, for `goto`, `push_state` or [`State::new`](crate::State::new).
///
/// It borrows nothing, so the table may lie in the context that the `goto` takes.
pub struct TableTarget<C> {
    aim: Aim,
    cause: Option<Cause>,
    class: PhantomData<fn() -> C>,
}

impl<C: Stateful> TableTarget<C> {
    pub(super) fn new(aim: Aim, cause: Option<Cause>) -> Self {
        Self { aim, cause, class: PhantomData }
    }

    /// The compiled state that it leads to. For a family with a history, the one while nothing is remembered.
    pub fn id(&self) -> Id<C> {
        Destination::<C>::new(self.aim.key, NONE).id()
    }

    /// The name of the authored state that it leads to, if it is one.
    pub fn authored(&self) -> Option<&str> {
        self.aim.authored.as_deref()
    }
}

#[diagnostic::do_not_recommend]
impl<C: Stateful> Target<C> for TableTarget<C> {
    fn __named(target: &Self) -> u16 {
        target.aim.key
    }

    fn __aim(target: Self, supplies: &mut Supplies<C>) -> (Id<C>, u16) {
        let id = target.id();
        supplies.authored = target.aim.authored.map_or(Authored::NONE, Authored::shared);
        supplies.cause = target.cause;
        (id, target.aim.label)
    }
}

impl<C> Clone for TableTarget<C> {
    fn clone(&self) -> Self {
        Self { aim: self.aim.clone(), ..*self }
    }
}

impl<C: Stateful> Debug for TableTarget<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let compiled = Destination::<C>::new(self.aim.key, self.aim.label);
        f.debug_struct("TableTarget").field("compiled", &compiled).field("authored", &self.authored()).finish()
    }
}

/// Why a name leads to no state that a table can enter. Its message has the nearest name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadTarget(pub(super) String);

impl Display for BadTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadTarget {}
