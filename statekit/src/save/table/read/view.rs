//! A recorded value, with the changes that one trial sees in it.

use std::collections::HashMap;
use std::prelude::rust_2024::*;
use std::{format, ptr};

use super::ron::Syntax;
use super::value::Value;

#[derive(Clone, Copy)]
pub enum Key<'a> {
    Index(usize),
    Written(&'a Value),
    /// That of a field which is missing.
    Supplied(&'static str),
}

/// An element of a list, a field of a map, or the contents of a variant.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub key: Key<'a>,
    pub value: &'a Value,
    /// For a field of a state's value: the place of its entry, nearest first.
    pub layer: usize,
    /// A made-up value is read in its place.
    pub has_stand_in: bool,
}

impl<'a> Item<'a> {
    pub fn new(key: Key<'a>, value: &'a Value) -> Self {
        Self { key, value, layer: 0, has_stand_in: false }
    }

    pub fn is(&self, other: &Self) -> bool {
        ptr::eq(self.value, other.value)
    }

    pub fn name(&self) -> String {
        match self.key {
            Key::Index(index) => format!("[{index}]"),
            Key::Written(key) => key.to_string(),
            Key::Supplied(name) => name.into(),
        }
    }
}

/// Stands for the fields that several entries give together. Only a view has those.
pub static MERGED: Value = Value::Map(Vec::new());

#[derive(Clone)]
pub struct View<'v, 'a> {
    pub root: &'a Value,
    /// Whether the root is the key of a map.
    pub is_key: bool,
    pub syntax: Syntax,
    /// This is handed over as something that no ordinary type takes.
    pub spoiled: Option<&'a Value>,
    /// The lists and maps that have other items than the written ones, by their address.
    changed: HashMap<*const Value, Vec<Item<'a>>>,
    below: Option<&'v View<'v, 'a>>,
}

impl<'a> View<'_, 'a> {
    pub fn of(root: &'a Value, syntax: Syntax) -> Self {
        Self { root, is_key: false, syntax, spoiled: None, changed: HashMap::new(), below: None }
    }

    /// The same again, in constant time.
    pub fn fork(&self) -> View<'_, 'a> {
        View { changed: HashMap::new(), below: Some(self), ..*self }
    }

    pub fn with(&self, holder: &Value, items: Vec<Item<'a>>) -> View<'_, 'a> {
        let mut fork = self.fork();
        fork.set(holder, items);
        fork
    }

    pub fn spoiling(&self, value: &'a Value) -> View<'_, 'a> {
        View { spoiled: Some(value), ..self.fork() }
    }

    pub fn set(&mut self, holder: &Value, items: Vec<Item<'a>>) {
        self.changed.insert(holder, items);
    }

    pub fn items(&self, holder: &'a Value) -> Vec<Item<'a>> {
        match (self.changed.get(&ptr::from_ref(holder)), self.below, holder) {
            (Some(items), ..) => items.clone(),
            (_, Some(below), _) => below.items(holder),
            (.., Value::List(list)) => (0..).map(Key::Index).zip(list).map(|(key, it)| Item::new(key, it)).collect(),
            (.., Value::Map(fields)) => fields.iter().map(|(key, it)| Item::new(Key::Written(key), it)).collect(),
            _ => Vec::new(),
        }
    }

    pub fn without(&self, holder: &'a Value, item: &Item<'a>) -> Vec<Item<'a>> {
        self.items(holder).into_iter().filter(|other| !other.is(item)).collect()
    }

    /// As few of the holder's items as still pass the test. It drops them in runs, so a long list takes few trials.
    pub fn fewest(&self, holder: &'a Value, passes: impl Fn(&View<'_, 'a>) -> bool) -> Vec<Item<'a>> {
        let mut kept = self.items(holder);
        let mut run = kept.len();
        while run > 0 {
            for start in (0..kept.len()).step_by(run).rev() {
                let fewer = [&kept[..start], &kept[kept.len().min(start + run)..]].concat();
                if passes(&self.with(holder, fewer.clone())) {
                    kept = fewer;
                }
            }
            run /= 2;
        }
        kept
    }
}
