//! The objects of one class.

use std::collections::HashMap;
use std::iter;
use std::sync::Arc;

use indexmap::IndexMap;
use statekit::describe::{Class, StateInfo};

use super::object::Object;
use crate::report::{Counted, Texts};

pub struct Roster {
    /// The class's name, with a number after it if another class has that too.
    pub name: Arc<str>,
    pub class: Class,
    /// By index.
    pub states: Vec<StateInfo>,
    /// By index: that of the state, and of each that it extends.
    pub lineages: Vec<Vec<u16>>,
    /// By key, in the game's order.
    pub objects: IndexMap<Arc<str>, Object>,
    /// The key of each object whose `#[id]` is another.
    keys_by_id: HashMap<Box<str>, Arc<str>>,
    /// How many of `objects` the census in progress has come to.
    counted: usize,
    /// A key that it has met twice, and one that the last census did.
    repeating: Option<Arc<str>>,
    repeated: Option<Arc<str>>,
    is_known_by_place: bool,
    /// Some could not be placed, since objects with no id had changed places.
    pub has_lost_events: bool,
}

impl Roster {
    pub fn new(name: Arc<str>, class: Class) -> Self {
        let lineage = |state| iter::successors(Some(state), |it: &StateInfo| it.base()).map(|it| it.index() as u16);
        Self {
            name,
            class,
            states: class.states().collect(),
            lineages: class.states().map(|state| lineage(state).collect()).collect(),
            objects: IndexMap::new(),
            keys_by_id: HashMap::new(),
            counted: 0,
            repeating: None,
            repeated: None,
            is_known_by_place: false,
            has_lost_events: false,
        }
    }

    /// Whether this is the class that the page calls so, or a subclass of it.
    pub fn is_a(&self, class: &str) -> bool {
        *self.name == *class || self.class.parents().any(|parent| parent == class)
    }

    pub fn index_of(&self, state: &str) -> Option<u16> {
        self.class.state(state).map(|state| state.index() as u16)
    }

    pub fn name_of(&self, state: u16) -> &'static str {
        self.states[usize::from(state)].name()
    }

    /// Whether `state` is `family` or extends it.
    pub fn is_within(&self, state: u16, family: u16) -> bool {
        self.lineages[usize::from(state)].contains(&family)
    }

    /// The region that a state is in, or `None` on the main line.
    pub fn line_of(&self, state: u16) -> Option<usize> {
        self.states[usize::from(state)].region().map(StateInfo::index)
    }

    /// The place of the object that an event names.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.objects.get_index_of(self.keys_by_id.get(id).map_or(id, |key| key))
    }

    /// Takes note that the census has come to this object, and gives its place. `None` if it has been there before.
    pub fn count(&mut self, counted: &Counted, texts: &Texts) -> Option<usize> {
        let place = self.counted;
        let key = texts.get(&counted.key);
        self.is_known_by_place = counted.is_known_by_place;
        // Most games list their objects in the same order in every tick, which spares the hashing.
        if self.objects.get_index(place).is_none_or(|(known, _)| **known != *key) {
            let found = self.objects.get_index_of(key);
            let found = found.unwrap_or_else(|| self.objects.insert_full(key.into(), Object::default()).0);
            if found < place {
                self.repeating = Some(key.into());
                return None;
            }
            self.objects.swap_indices(place, found);
        }
        self.counted += 1;
        self.note_ids(place, [&counted.id, &counted.id_field].map(|id| id.as_ref().map(|id| texts.get(id))));
        Some(place)
    }

    /// A key that the game supplies may pass from one object to another.
    fn note_ids(&mut self, place: usize, [id, id_field]: [Option<&str>; 2]) {
        let Some((key, object)) = self.objects.get_index_mut(place) else { return };
        let id = id.filter(|id| **id != **key);
        if object.id.as_deref() != id {
            forget_id(&mut self.keys_by_id, key, object);
            object.id = id.map(Box::from);
            self.keys_by_id.extend(id.map(|id| (id.into(), key.clone())));
        }
        if object.id_field.as_deref() != id_field {
            object.id_field = id_field.map(|id| if *id == **key { key.clone() } else { id.into() });
        }
    }

    /// Forgets the objects that the census has not come to.
    pub fn end_census(&mut self, time: f64) {
        if self.is_known_by_place && self.counted < self.objects.len() {
            self.objects.values_mut().for_each(|object| object.forget_times(time));
        }
        for (key, object) in self.objects.drain(self.counted..) {
            forget_id(&mut self.keys_by_id, &key, &object);
        }
        self.counted = 0;
        self.repeated = self.repeating.take();
    }

    /// What the page should tell its user.
    pub fn notes(&self) -> Vec<String> {
        let by_place = self.is_known_by_place.then(|| {
            format!(
                "`{}` has no `#[id]`, so its objects are known by their place in the list, which changes when one is \
                 removed. Give it one, or use `watch_by`.",
                self.name
            )
        });
        let repeated =
            self.repeated.iter().map(|key| format!("Several objects are called `{key}`; only the first is shown."));
        let lost = self.has_lost_events.then(|| {
            format!(
                "Objects of `{}` have changed places in memory, so some of their transitions are sampled or missing. \
                 Give the class an `#[id]`.",
                self.name
            )
        });
        by_place.into_iter().chain(lost).chain(repeated).collect()
    }
}

fn forget_id(keys_by_id: &mut HashMap<Box<str>, Arc<str>>, key: &Arc<str>, object: &Object) {
    if let Some(id) = object.id.as_ref().filter(|&id| keys_by_id.get(id) == Some(key)) {
        keys_by_id.remove(id);
    }
}
