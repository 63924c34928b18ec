//! Sorts the states into the arms of a `match`.

use std::collections::HashMap;
use std::hash::Hash;

use crate::shape::StateKey;

/// The states that have an id, grouped by what happens in them.
pub struct Choice<T> {
    /// Each where its first state is.
    pub arms: Vec<(T, Vec<StateKey>)>,
    /// That of the largest group.
    pub otherwise: T,
}

impl<T: Clone + Default + Eq + Hash> Choice<T> {
    pub fn by(states: impl Iterator<Item = StateKey>, outcome: impl Fn(StateKey) -> T) -> Self {
        let mut arms = Vec::<(T, Vec<StateKey>)>::new();
        let mut places = HashMap::new();
        for state in states {
            let place = *places.entry(outcome(state)).or_insert_with_key(|outcome| {
                arms.push((outcome.clone(), Vec::new()));
                arms.len() - 1
            });
            arms[place].1.push(state);
        }
        let largest = (0..arms.len()).max_by_key(|&arm| arms[arm].1.len());
        Self { otherwise: largest.map(|largest| arms.remove(largest).0).unwrap_or_default(), arms }
    }
}
