//! Gives each entry its place, and says which entries a state inherits.

use std::collections::{BTreeMap, BTreeSet, btree_map};
use std::format;
use std::prelude::rust_2024::*;

use super::grid::{Grid, Place};
use super::mistakes::{Mistakes, Whose};
use super::read::ron::Syntax;
use super::read::value::Value;
use super::states::{ALL_STATES, States};
use super::suggest::nearest;
use super::written::{Entry, Written};

pub struct Entries {
    pub states: States,
    pub syntax: Syntax,
    /// Each object's id and its key as it was written, sorted.
    pub objects: Vec<(String, String)>,
    pub by_place: BTreeMap<Place, Entry>,
}

impl Entries {
    pub fn place(written: Written, states: States, has_rules: bool, mistakes: &mut Mistakes) -> Self {
        let objects = Vec::from_iter(written.objects);
        let (mut by_place, mut misspelt, names) = (BTreeMap::<_, Entry>::new(), Vec::new(), states.names());
        for entry in written.entries {
            let (id, name) = entry.whose();
            let object = id.and_then(|id| objects.binary_search_by_key(&id, |(known, _)| known).ok());
            let Some(slot) = states.find(name).or((name == ALL_STATES).then(|| states.root())) else {
                if entry.extends.is_none() || id.is_some() {
                    let (advice, meant) = mistakes.advice(name, &names);
                    let stop = if advice.ends_with('?') { "" } else { "." };
                    let other = other_meaning(&entry, &states, has_rules).map(|other| format!("{stop} {other}"));
                    let advice = advice + &other.unwrap_or_default();
                    mistakes.add(id, format_args!("`{}` has no state `{name}`{advice}", states.catalog.class));
                    misspelt.extend(meant.and_then(|it| states.find(it)).map(|slot| (Place { object, slot }, entry)));
                }
                continue;
            };
            match by_place.entry(Place { object, slot }) {
                btree_map::Entry::Vacant(vacant) => _ = vacant.insert(entry),
                btree_map::Entry::Occupied(earlier) => {
                    let (state, earlier) = (states.name(slot), &earlier.get().name);
                    let twice = format!("the state `{state}` is given twice, as `{earlier}` and as `{name}`");
                    mistakes.add(id, if earlier == name { format!("`{name}` is given twice") } else { twice });
                }
            }
        }
        // So their fields are checked too, and those are not reported as missing from the state that was meant.
        for (place, entry) in misspelt {
            by_place.entry(place).or_insert(entry);
        }
        Self { states, syntax: written.syntax, objects, by_place }
    }

    pub fn whose(&self, place: Place) -> Whose<'_> {
        (place.object.map(|object| &*self.objects[object].0), self.states.name(place.slot))
    }

    /// The entries that apply, nearest first: an object's own, and then the class's.
    pub fn inherited(&self, Place { object, slot }: Place) -> impl Iterator<Item = (Place, &Entry)> {
        let owners = object.into_iter().map(Some).chain([None]);
        let places = owners.flat_map(move |object| self.states.lineage(slot).map(move |slot| Place { object, slot }));
        places.filter_map(|place| Some((place, self.by_place.get(&place)?)))
    }

    /// Fills each place of the class, and each in which an object has or inherits an entry of its own that `counts`.
    pub fn grid<T>(&self, counts: impl Fn(&Entry) -> bool, mut fill: impl FnMut(Place) -> Option<T>) -> Grid<T> {
        let class = self.states.slots().map(|slot| fill(Place { object: None, slot })).collect();
        let own = self.by_place.iter().filter(|(place, entry)| place.object.is_some() && counts(entry));
        let (children, mut pending) = (self.states.children(), Vec::from_iter(own.map(|(place, _)| *place)));
        let mut places = BTreeSet::new();
        while let Some(place) = pending.pop() {
            if places.insert(place) {
                pending.extend(children[place.slot.0].iter().map(|&slot| Place { slot, ..place }));
            }
        }
        Grid { class, objects: places.into_iter().filter_map(|place| Some((place, fill(place)?))).collect() }
    }
}

/// For an entry that is under no state's name: what else it may be meant as.
fn other_meaning(entry: &Entry, states: &States, has_rules: bool) -> Option<String> {
    let fields = entry.value.as_ref().map(Value::fields);
    let mut keys = fields.flatten().into_iter().flatten().filter_map(|(key, _)| key.as_text());
    let misspelt = keys.clone().find(|key| nearest(key, &["extends"]).is_some());
    Some(match (&entry.object, misspelt) {
        (Some(id), _) if fields == Some(None) => format!("A property of all its states goes under `\"@{id}\".\"*\"`"),
        (Some(_), _) => return None,
        (None, Some(_)) if !has_rules => "Only a table with `Rules` can add states".into(),
        (None, Some(key)) => format!("If it is a new state, write `extends` for `{key}`"),
        _ if fields == Some(None) => "A property of all states goes under `\"*\"`".into(),
        _ if keys.any(|key| states.find(key).is_some()) => {
            format!("If it is an object's id, write `\"@{}\"`", entry.name)
        }
        _ => has_rules.then_some("If it is a new state, give it `extends`")?.into(),
    })
}
