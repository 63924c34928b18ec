//! The cells that a table's text gives a value, and how to change one of them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::iter;

use serde::{Deserialize, Serialize};

use super::control::Control;
use super::format::Parsed;
use super::layout::Layout;
use super::registration::{Registration, guarded};
use super::text::{Change, Step, changes_between};
use super::value::Value;

pub const ALL_STATES: &str = "*";

/// An entry, by the state's real name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub object: Option<String>,
    pub state: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    #[serde(flatten)]
    pub place: Place,
    pub field: String,
}

/// A state or a field, with its key as it is written, which may be an alias.
#[derive(Clone, PartialEq)]
struct Written<T> {
    key: String,
    contents: T,
}

#[derive(Clone, PartialEq)]
struct Entry {
    fields: BTreeMap<String, Written<Value>>,
    is_null: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Entries {
    entries: BTreeMap<Place, Written<Entry>>,
    pub objects: BTreeSet<String>,
}

impl Entries {
    pub fn read(table: &Registration, text: &str) -> Parsed<Self> {
        guarded(|| {
            let whole = (table.parser?.values)(text, table.under.as_deref())?;
            let (layout, mut read) = (table.layout()?, Self::default());
            for (key, value) in whole.fields() {
                match key.strip_prefix('@') {
                    None => read.add(table, layout, None, key, value),
                    Some(id) => {
                        read.objects.insert(id.into());
                        value.fields().iter().for_each(|(key, value)| read.add(table, layout, Some(id), key, value));
                    }
                }
            }
            read.resolve_aliases(table, layout);
            Ok(read)
        })
    }

    fn add(&mut self, table: &Registration, layout: &Layout, object: Option<&str>, key: &str, value: &Value) {
        let field = |key: &str, value: &Value| (key.into(), Written { key: key.into(), contents: value.clone() });
        let fields = if layout.has_fields {
            let fields = match value.fields() {
                // RON may write a struct's name before its fields.
                [(name, inner)] if !table.is_editable() && *name == layout.type_name => inner.fields(),
                fields => fields,
            };
            fields.iter().map(|(key, value)| field(key, value)).collect()
        } else {
            BTreeMap::from([field("", value)])
        };
        let state = table.class.state(key).map_or(key, |state| state.name());
        let place = Place { object: object.map(String::from), state: state.into() };
        let contents = Entry { fields, is_null: *value == Value::Null };
        self.entries.insert(place, Written { key: key.into(), contents });
    }

    /// Files each field that is written under an alias by its real name.
    fn resolve_aliases(&mut self, table: &Registration, layout: &Layout) {
        let (mut known, mut renames) = (HashMap::new(), Vec::new());
        for (place, key, value) in self.cells().filter(|(_, key, _)| !layout.columns.is_empty() && !layout.lists(key)) {
            // One of these may be the tag of a flattened enum, which decides what fields there are.
            let choices = layout.columns.iter().filter(|column| matches!(column.control, Control::Choice { .. }));
            let lineage = lineage(table, place);
            let tags: Vec<_> =
                choices.filter_map(|tag| Some((tag.name.as_str(), self.inherited(&lineage, &tag.name)?.1))).collect();
            let name = known.entry((key, tags.clone())).or_insert_with(|| (table.field_of_alias)(key, value, &tags));
            renames.extend(name.clone().map(|name| (place.clone(), key.to_owned(), name)));
        }
        for (place, alias, name) in renames {
            if let Some(Written { contents: entry, .. }) = self.entries.get_mut(&place)
                && let Some(field) = entry.fields.remove(&alias)
            {
                entry.fields.insert(name, field);
            }
        }
    }

    pub fn get(&self, place: &Place, field: &str) -> Option<&Value> {
        Some(&self.entries.get(place)?.contents.fields.get(field)?.contents)
    }

    /// Whether there is an entry, and if so whether it is `null`.
    pub fn is_null(&self, place: &Place) -> Option<bool> {
        Some(self.entries.get(place)?.contents.is_null)
    }

    /// Each cell's place, field and value.
    pub fn cells(&self) -> impl Iterator<Item = (&Place, &str, &Value)> {
        self.entries.iter().flat_map(|(place, entry)| {
            entry.contents.fields.iter().map(move |(name, field)| (place, name.as_str(), &field.contents))
        })
    }

    pub fn column<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Value> {
        self.entries.values().filter_map(move |entry| Some(&entry.contents.fields.get(name)?.contents))
    }

    /// The value that a cell has or inherits, and the entry that it is written in.
    pub fn inherited(&self, lineage: &[Place], field: &str) -> Option<(Place, &Value)> {
        lineage.iter().find_map(|place| self.get(place, field).map(|value| (place.clone(), value)))
    }

    /// The cells whose own value is not the one in `other`.
    pub fn differences(&self, other: &Self) -> BTreeSet<Cell> {
        let cells = self.cells().chain(other.cells());
        let changed = cells.filter(|(place, field, _)| self.get(place, field) != other.get(place, field));
        changed.map(|(place, field, _)| Cell { place: place.clone(), field: field.into() }).collect()
    }

    /// Gives a cell a value, or takes its own away. These entries must be those of `text`.
    pub fn write(
        &self,
        table: &Registration,
        text: &str,
        cell: &Cell,
        value: Option<&Value>,
    ) -> Result<String, String> {
        let syntax = table.parser?.syntax.ok_or("this table is read-only")?;
        let entry = self.entries.get(&cell.place);
        let field = entry.and_then(|entry| entry.contents.fields.get(&cell.field));
        let keys = [
            table.under.clone(),
            cell.place.object.as_ref().map(|id| format!("@{id}")),
            Some(entry.map_or(&cell.place.state, |entry| &entry.key).clone()),
            table.layout()?.has_fields.then(|| field.map_or(&cell.field, |field| &field.key).clone()),
        ];
        let path: Vec<_> = keys.into_iter().flatten().map(Step::Key).collect();
        let changes = match (field, value) {
            (Some(old), Some(new)) => changes_between(path, &old.contents, new),
            (None, Some(new)) => vec![Change::Add(path, new)],
            (Some(_), None) => {
                // The last entry stays, since the table itself may be written only through it.
                let first = if self.entries.len() > 1 { usize::from(table.under.is_some()) + 1 } else { path.len() };
                let emptied = (first..path.len()).rev().map(|length| Change::Prune(path[..length].to_vec()));
                iter::once(Change::Remove(path.clone())).chain(emptied).collect()
            }
            (None, None) => Vec::new(),
        };
        syntax.apply(text, &changes)
    }
}

/// The entries that a place takes its fields from, nearest first.
pub fn lineage(table: &Registration, place: &Place) -> Vec<Place> {
    let family = iter::successors(table.class.state(&place.state), |state| state.base());
    let states = family.map(|state| state.name()).chain([ALL_STATES]);
    let objects = place.object.iter().cloned().map(Some).chain([None]);
    objects.flat_map(|id| states.clone().map(move |state| Place { object: id.clone(), state: state.into() })).collect()
}
