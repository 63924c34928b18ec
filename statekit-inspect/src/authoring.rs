//! The states and rules that a table adds to a class, as the views of objects need them.

use std::collections::HashMap;
use std::iter;

use indexmap::IndexMap;

#[derive(Default, PartialEq)]
pub struct Authoring {
    /// The name of the table, if the class has one with rules.
    pub table: Option<String>,
    /// Each comes after the one that it extends.
    pub states: IndexMap<String, AuthoredState>,
    /// The place in `states` of each alias.
    pub aliases: HashMap<String, usize>,
    pub arrows: Vec<Arrow>,
    /// By state: the places in `arrows` of the class's rules that apply in it.
    pub applying: HashMap<String, Vec<usize>>,
}

#[derive(PartialEq)]
pub struct AuthoredState {
    pub base: String,
    /// The state whose code it runs.
    pub compiled: &'static str,
    pub aliases: Vec<String>,
}

/// A rule that has a `to`.
#[derive(PartialEq)]
pub struct Arrow {
    /// `None` for all states.
    pub from: Option<String>,
    pub to: String,
    pub label: String,
}

impl Authoring {
    /// The state with this name or alias, and what it is called today.
    pub fn find(&self, name: &str) -> Option<(&str, &AuthoredState)> {
        let place = self.states.get_index_of(name).or_else(|| self.aliases.get(name).copied())?;
        self.states.get_index(place).map(|(name, state)| (name.as_str(), state))
    }

    /// Whether the authored state `name` is `family`, or extends it through authored ones.
    pub fn is_within(&self, name: Option<&str>, family: &str) -> bool {
        let Some((family, _)) = self.find(family) else { return name == Some(family) };
        let mut lineage = iter::successors(name.and_then(|name| self.find(name)), |(_, it)| self.find(&it.base));
        lineage.any(|(name, _)| name == family)
    }
}
