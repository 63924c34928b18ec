//! What one reading of a state's value is told, and what it finds out.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::prelude::rust_2024::*;

use super::dialect::Dialect;
use super::fault::{Cause, Fault, Site};

/// A change to the value at one site.
#[derive(Clone, Copy, PartialEq)]
pub enum Patch {
    StandIn,
    Omit,
    /// Reports the field as unknown.
    Refuse,
    /// Gives it a value that no ordinary type takes, to see whether anything reads it.
    Spoil,
    /// Gives the field twice, to see whether a struct has it.
    Repeat,
}

#[derive(Clone, Default)]
pub struct Patches {
    pub at: HashMap<Site, Patch>,
    /// Missing fields that get a stand-in, each with the site of its struct.
    pub supplied: Vec<(Site, &'static str)>,
    /// If set, lists and maps hold only these sites, which keeps a trial of one field short.
    pub focus: Option<Vec<Site>>,
}

impl Patches {
    pub fn with(&self, site: Site, patch: Patch) -> Self {
        let mut patches = self.clone();
        patches.at.insert(site, patch);
        patches
    }
}

/// A field of the state's value.
#[derive(Clone)]
pub struct TopField {
    pub site: Site,
    pub key: String,
    /// The place of its entry, nearest first.
    pub distance: usize,
}

/// A field whose value went into serde's buffer, out of the reader's sight.
pub struct BufferedField {
    pub site: Site,
    /// It and the sites that it lies in.
    pub within: Vec<Site>,
    /// False for a field that may rightly go unread, as beside a `flatten`.
    pub must_be_read: bool,
}

pub struct Attempt<'a> {
    pub dialect: Dialect,
    pub patches: &'a Patches,
    /// The field that names the variant, if the reader is to find `layers_of_variant`.
    pub tag: Option<&'static str>,
    /// Whether the value is an enum that is written with fields, as a struct is.
    pub is_enum: Cell<bool>,
    /// How many layers, from the nearest on, have the nearest one's tag.
    pub layers_of_variant: Cell<Option<usize>>,
    pub top_fields: RefCell<Vec<TopField>>,
    /// Each comes before those inside it.
    pub buffered: RefCell<Vec<BufferedField>>,
    /// The sites that are being read, from the outside in.
    pub open: RefCell<Vec<Site>>,
    /// The fault of each first reading that failed, by site and by the type that was read.
    first_readings: RefCell<HashMap<(Site, &'static str), Fault>>,
}

impl<'a> Attempt<'a> {
    pub fn new(dialect: Dialect, tag: Option<&'static str>, patches: &'a Patches) -> Self {
        Self {
            dialect,
            patches,
            tag,
            is_enum: Cell::new(false),
            layers_of_variant: Cell::new(None),
            top_fields: RefCell::default(),
            buffered: RefCell::default(),
            open: RefCell::default(),
            first_readings: RefCell::default(),
        }
    }

    pub fn patch(&self, site: Site) -> Option<Patch> {
        self.patches.at.get(&site).copied()
    }

    pub fn is_in_focus(&self, site: Site) -> bool {
        self.patches.focus.as_ref().is_none_or(|focus| focus.contains(&site))
    }

    /// Reads a value that can mean two things. A visitor serves once, so if the first reading fails, this asks for
    /// another try, in which it takes the second. If both fail, the fault is the first's.
    pub fn either<V, T>(
        &self,
        site: Site,
        visitor: V,
        first: impl FnOnce(V) -> Result<T, Fault>,
        second: impl FnOnce(V) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let key = (site, std::any::type_name::<V>());
        let earlier = self.first_readings.borrow().get(&key).cloned();
        let outcome = if earlier.is_none() { first(visitor) } else { second(visitor) };
        outcome.map_err(|fault| match earlier {
            // A duplicate may be a field that overrides its alias, which the next try mends.
            _ if matches!(fault.cause(), Cause::Ambiguous | Cause::Duplicate(_)) => fault,
            Some(earlier) => earlier,
            None => {
                self.first_readings.borrow_mut().insert(key, fault);
                Fault::new(Cause::Ambiguous, "this has another reading")
            }
        })
    }
}
