//! A table's rules, with their inheritance resolved.

use std::prelude::rust_2024::*;

use crate::meta::cause::Cause;
use crate::save::table::grid::{Grid, Place};
use crate::save::table::target::Aim;

/// As the third type of a [`StateTable`](crate::save::StateTable), lets it add states and say what leads where.
///
/// All three types are the game's own, and are `Deserialize`. `Verb` is what can be done to an object, and must be
/// `PartialEq`. `Test` is a condition of a rule, and `Effect` is something that a rule does. The table only stores
/// them: see [`rule`](crate::save::StateTable::rule).
#[derive(Clone, PartialEq)]
pub struct Rules<Verb, Test, Effect> {
    /// Each with its name as it was first written.
    pub(crate) verbs: Vec<(Verb, String)>,
    pub(crate) lists: Vec<List<Test, Effect>>,
    /// The places in `lists` of those that apply, one for each verb.
    pub(crate) inherited: Grid<Vec<usize>>,
}

/// What one entry has for one verb.
#[derive(Clone, PartialEq)]
pub struct List<Test, Effect> {
    pub place: Place,
    /// Its place in `verbs`, and its name in this entry.
    pub verb: usize,
    pub written_verb: String,
    pub cause: Option<Cause>,
    pub rules: Vec<Stored<Test, Effect>>,
}

#[derive(Clone, PartialEq)]
pub struct Stored<Test, Effect> {
    pub tests: Vec<Test>,
    pub effects: Vec<Effect>,
    pub aim: Option<Aim>,
}

impl<Verb, Test, Effect> Rules<Verb, Test, Effect> {
    pub(crate) fn lists_at(&self, place: Place) -> impl Iterator<Item = &List<Test, Effect>> {
        self.inherited.get(place).into_iter().flatten().map(|&list| &self.lists[list])
    }
}
