//! Tells an editor what a table's file holds, and where each state's values come from.

use std::collections::{BTreeMap, HashMap};
use std::prelude::rust_2024::*;
use std::{format, ptr, vec};

use serde::de::{Deserialize, DeserializeOwned, Deserializer};

use super::entries::Entries;
use super::grid::{Grid, Place as At};
use super::inherit::Resolver;
use super::load::{Loaded, load};
use super::read::ron::Syntax;
use super::read::unread::Probe;
pub use super::read::value::{Scalar, Value};
use super::read::view::{Item, Key, MERGED};
use super::rules::TableRules;
use super::shape::{Kind, Shape};
use super::state_table::StateTable;
use super::states::{ALL_STATES, States};
use super::values::resolve;
use super::written;
use crate::describe::Class;
use crate::state::class::Stateful;

/// It deserializes even from a table with mistakes.
pub struct Annotated<C, P, R> {
    pub table: Result<StateTable<C, P, R>, String>,
    pub source: Source,
}

/// The id of an object, or `None` for the class, and the real name of a state.
pub type Place = (Option<String>, String);

#[derive(Clone, PartialEq)]
pub struct Source {
    /// By id: the key of each object as it is written.
    pub objects: BTreeMap<String, String>,
    pub entries: BTreeMap<Place, Entry>,
    states: States,
    ids: Vec<String>,
    origins: Grid<Origins>,
    rule_origins: Grid<Vec<(String, Place)>>,
}

#[derive(Clone, PartialEq)]
pub struct Entry {
    /// As it is written, which may be an alias.
    pub key: String,
    /// Without the reserved keys. It is `None` if there are only those.
    pub value: Option<Value>,
    pub fields: Vec<Field>,
    /// `extends`, `alias`, and the rules of each verb, which are named like `on.use`.
    pub reserved: Vec<Field>,
}

#[derive(Clone, PartialEq)]
pub struct Field {
    /// The real name, where it is written under an alias.
    pub name: String,
    /// The way to it from its entry, as it is written.
    pub keys: Vec<String>,
    pub value: Value,
}

#[derive(Clone, PartialEq)]
struct Origins {
    nearest: Place,
    fields: HashMap<String, Place>,
}

pub struct StateRow<'a> {
    pub name: &'a str,
    pub depth: usize,
    pub is_abstract: bool,
}

impl Source {
    /// That of a file with no entries.
    pub fn empty(class: Class) -> Self {
        let states = States::compiled(class.catalog());
        let entries = Entries { states, syntax: Syntax::default(), objects: Vec::new(), by_place: BTreeMap::new() };
        Self::new(&entries, &Shape::of::<()>(), &())
    }

    /// `"*"`, and then each state before those that extend it.
    pub fn states(&self) -> Vec<StateRow<'_>> {
        let (children, mut rows, mut pending) = (self.states.children(), Vec::new(), vec![(self.states.root(), 0)]);
        while let Some((slot, depth)) = pending.pop() {
            rows.push(StateRow { name: self.states.name(slot), depth, is_abstract: !self.states.is_concrete(slot) });
            pending.extend(children[slot.0].iter().rev().map(|&child| (child, depth + 1)));
        }
        rows
    }

    /// The real name of the state with this name or alias.
    pub fn state(&self, name: &str) -> Option<&str> {
        Some(self.states.name(self.at(None, name)?.slot))
    }

    /// The entry from which a state has this field or these rules.
    pub fn origin(&self, object: Option<&str>, state: &str, field: &str) -> Option<&Place> {
        let at = self.at(object, state)?;
        let of_rules = || self.rule_origins.get(at)?.iter().find_map(|(name, place)| (name == field).then_some(place));
        self.origins.get(at).and_then(|origins| origins.fields.get(field)).or_else(of_rules)
    }

    /// The first entry with a value that a state has or inherits.
    pub fn nearest(&self, object: Option<&str>, state: &str) -> Option<&Place> {
        Some(&self.origins.get(self.at(object, state)?)?.nearest)
    }

    fn at(&self, object: Option<&str>, state: &str) -> Option<At> {
        let slot = self.states.find(state).or((state == ALL_STATES).then(|| self.states.root()))?;
        Some(At { object: object.and_then(|id| self.ids.binary_search_by(|it| it.as_str().cmp(id)).ok()), slot })
    }

    fn new(entries: &Entries, shape: &Shape, rules: &impl TableRules) -> Self {
        let place = |at| {
            let (object, state) = entries.whose(at);
            (object.map(String::from), String::from(state))
        };
        let mut resolver = Resolver::new(shape, entries.syntax);
        let fields: HashMap<_, _> =
            entries.by_place.keys().map(|&at| (at, own_fields(entries, shape, &mut resolver, at))).collect();
        let names: HashMap<_, _> =
            fields.values().flatten().map(|(written, field)| (*written, field.name.as_str())).collect();
        let origins = |at| {
            let (layers, resolved) = resolve(entries, &mut resolver, at);
            let origin =
                |it: Item<'_>| Some(((*names.get(&ptr::from_ref(it.value))?).into(), place(layers[it.layer].0)));
            let fields = resolved.view.items(&MERGED).into_iter().filter_map(origin).collect();
            Some(Origins { nearest: place(layers.first()?.0), fields })
        };
        let rule_origins = |at| {
            let lists = rules.verbs_at(at).into_iter();
            Some(lists.map(|(verb, _, from)| (format!("on.{verb}"), place(from))).collect())
        };
        let entry = |at: At, entry: &written::Entry| {
            let own = rules.verbs_at(at).into_iter().filter(|&(.., from)| from == at);
            let lists = own.filter_map(|(verb, written, _)| {
                let value = entry.on.as_ref()?.field(written)?.clone();
                Some(Field { name: format!("on.{verb}"), keys: vec!["on".into(), written.into()], value })
            });
            let words = [("extends", &entry.extends), ("alias", &entry.alias)].into_iter();
            let words = words.filter_map(|(word, value)| {
                Some(Field { name: word.into(), keys: vec![word.into()], value: value.clone()? })
            });
            Entry {
                key: entry.name.clone(),
                value: entry.value.clone(),
                fields: fields[&at].iter().map(|(_, field)| field.clone()).collect(),
                reserved: words.chain(lists).collect(),
            }
        };
        Self {
            objects: entries.objects.iter().cloned().collect(),
            entries: entries.by_place.iter().map(|(&at, written)| (place(at), entry(at, written))).collect(),
            states: entries.states.clone(),
            ids: entries.objects.iter().map(|(id, _)| id.clone()).collect(),
            origins: entries.grid(|entry| entry.value.is_some(), origins),
            rule_origins: entries.grid(|entry| entry.on.is_some(), rule_origins),
        }
    }
}

/// Each with the address of its written value.
fn own_fields(entries: &Entries, shape: &Shape, resolver: &mut Resolver<'_>, at: At) -> Vec<(*const Value, Field)> {
    let written = entries.by_place[&at].value.as_ref().and_then(Value::fields).unwrap_or_default();
    let (_, resolved) = resolve(entries, resolver, at);
    let has_aliases = matches!(shape.kind, Kind::Struct(_)) || resolved.trial.notes.identifiers > 0;
    let probe = has_aliases.then(|| Probe::new(&resolved.view, &resolved.trial));
    let field = |key, value| {
        let name = probe.as_ref().and_then(|probe| probe.name_of(Item::new(Key::Written(key), value)));
        let name = name.map_or_else(|| key.to_string(), String::from);
        Field { name, keys: vec![key.to_string()], value: value.clone() }
    };
    written.iter().map(|it| (&raw const it.1, field(&it.0, &it.1))).collect()
}

impl<'de, C: Stateful, P: DeserializeOwned, R: TableRules> Deserialize<'de> for Annotated<C, P, R> {
    fn deserialize<D: Deserializer<'de>>(format: D) -> Result<Self, D::Error> {
        let loaded: Loaded<P, R> = load::<C, P, R, D>(format)?;
        let source = Source::new(&loaded.entries, &loaded.shape, &loaded.rules);
        Ok(Self { table: StateTable::of_loaded(loaded), source })
    }
}
