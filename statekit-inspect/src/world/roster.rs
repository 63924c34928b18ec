//! The objects of one class.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use indexmap::IndexMap;
use statekit::describe::{Class, StateInfo};

use crate::transition::Transition;

pub struct Roster {
    /// The class's name, with a number after it if another class has that too.
    pub name: Arc<str>,
    pub class: Class,
    /// By index.
    pub states: Vec<StateInfo>,
    indices: HashMap<&'static str, u16>,
    /// By key, in the game's order.
    pub objects: IndexMap<Arc<str>, Object>,
    /// The key of each object whose `#[id]` is another.
    keys_by_id: HashMap<Box<str>, Arc<str>>,
    /// How many of `objects` the census in progress has come to.
    counted: usize,
    /// A key that it has met twice.
    repeated: Option<Arc<str>>,
    pub remarks: Remarks,
}

#[derive(Default)]
pub struct Remarks {
    pub repeated_key: Option<Arc<str>>,
    pub is_known_by_place: bool,
    pub lacks_ids: bool,
    pub has_events: bool,
    pub has_samples: bool,
}

#[derive(Default)]
pub struct Object {
    /// The index of the state on each live line, as the last census found them.
    pub states: Vec<u16>,
    /// When its main line last moved, or else when it was first seen.
    pub since: f64,
    pub has_moved: bool,
    /// Whether an event has come since the last census, which then has nothing to add.
    pub is_explained: bool,
    pub transitions: VecDeque<Arc<Transition>>,
    id: Option<Box<str>>,
}

impl Roster {
    pub fn new(name: Arc<str>, class: Class) -> Self {
        Self {
            name,
            class,
            states: class.states().collect(),
            indices: class.states().map(StateInfo::name).zip(0..).collect(),
            objects: IndexMap::new(),
            keys_by_id: HashMap::new(),
            counted: 0,
            repeated: None,
            remarks: Remarks::default(),
        }
    }

    pub fn state(&self, name: &str) -> Option<StateInfo> {
        self.indices.get(name).map(|&index| self.states[usize::from(index)])
    }

    /// The place of the object that an event names.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.objects.get_index_of(self.keys_by_id.get(id).map_or(id, |key| key))
    }

    /// Takes note that the census has come to this object, and gives its place. `None` if it has been there before.
    pub fn count(&mut self, key: &str, id: Option<&str>, time: f64) -> Option<usize> {
        let place = self.counted;
        // Most games list their objects in the same order in every tick, which spares the hashing.
        if self.objects.get_index(place).is_none_or(|(known, _)| **known != *key) {
            let found = self.objects.get_index_of(key).unwrap_or_else(|| self.add(key.into(), id, time));
            if found < place {
                self.repeated = Some(key.into());
                return None;
            }
            self.objects.swap_indices(place, found);
        }
        self.counted += 1;
        Some(place)
    }

    fn add(&mut self, key: Arc<str>, id: Option<&str>, time: f64) -> usize {
        self.keys_by_id.extend(id.map(|id| (id.into(), key.clone())));
        self.objects.insert_full(key, Object { since: time, id: id.map(Box::from), ..Object::default() }).0
    }

    /// Forgets the objects that the census has not come to.
    pub fn end_census(&mut self) {
        for (key, object) in self.objects.drain(self.counted..) {
            if let Some(id) = object.id.filter(|id| self.keys_by_id.get(id) == Some(&key)) {
                self.keys_by_id.remove(&id);
            }
        }
        self.counted = 0;
        self.remarks.repeated_key = self.repeated.take();
    }

    /// What the page should tell its user.
    pub fn notes(&self) -> Vec<String> {
        let (Remarks { repeated_key, is_known_by_place, lacks_ids, has_events, has_samples }, name) =
            (&self.remarks, &self.name);
        let mut notes = Vec::new();
        if *is_known_by_place {
            notes.push(format!(
                "`{name}` has no `#[id]`, so its objects are known by their place in the list, which changes when one is \
                 removed. Give it one, or use `watch_by`."
            ));
        }
        if *lacks_ids && !has_events {
            notes.push(format!(
                "Objects of `{name}` are sampled, so their history can miss transitions and has no causes. Give the class \
                 an `#[id]`, or update each object inside a span whose field `object` is its key."
            ));
        } else if *has_samples && !has_events {
            notes.push(format!(
                "No events have come from `{name}`, so it is sampled. If the game has a `tracing` subscriber, add \
                 `statekit_inspect::layer()` to it, and let `statekit=debug` through."
            ));
        }
        notes.extend(
            repeated_key.iter().map(|key| format!("Several objects are called `{key}`; only the first is shown.")),
        );
        notes
    }
}

/// Whether `state` is `family` or extends it.
pub fn is_within(state: StateInfo, family: StateInfo) -> bool {
    std::iter::successors(Some(state), |state| state.base()).any(|it| it.index() == family.index())
}
