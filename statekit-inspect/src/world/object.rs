//! Where one object is, and since when.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::transition::Transition;

#[derive(Default)]
pub struct Object {
    /// The index of the state on each live line. It is empty until a census has given it.
    pub states: Vec<u16>,
    pub authored: Option<Arc<str>>,
    /// One for each of those states, and for each family that they are in.
    stays: Vec<Stay>,
    pub transitions: VecDeque<Arc<Transition>>,
    /// What its events call it, where that is not its key.
    pub id: Option<Box<str>>,
    pub id_field: Option<Arc<str>>,
}

#[derive(Clone, Copy)]
pub struct Stay {
    state: u16,
    pub since: f64,
    /// Otherwise it was there already when the object was first seen.
    pub was_entered: bool,
}

impl Stay {
    pub fn seconds(self, now: f64) -> f64 {
        (now - self.since).max(0.0)
    }
}

impl Object {
    /// `None` unless it is in this state or family.
    pub fn stay(&self, state: u16) -> Option<Stay> {
        self.stays.iter().find(|stay| stay.state == state).copied()
    }

    /// Puts it in these states. It goes on with the stays that it has, but for those that it `renews`.
    pub fn settle(&mut self, states: &[u16], lineages: &[Vec<u16>], since: f64, renews: impl Fn(u16) -> bool) {
        let was_entered = !self.states.is_empty();
        let families = || states.iter().flat_map(|&state| &lineages[usize::from(state)]).copied();
        self.stays.retain(|stay| !renews(stay.state) && families().any(|family| family == stay.state));
        for state in families() {
            if self.stay(state).is_none() {
                self.stays.reserve_exact(1);
                self.stays.push(Stay { state, since, was_entered });
            }
        }
        states.clone_into(&mut self.states);
    }

    /// It may be another object from now on.
    pub fn forget_times(&mut self, since: f64) {
        self.stays.iter_mut().for_each(|stay| *stay = Stay { since, was_entered: false, ..*stay });
    }
}
