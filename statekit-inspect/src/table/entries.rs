//! The cells that a table's text gives a value, and how to change one of them.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use serde::{Deserialize, Serialize};
use statekit::__private::table::{self, Source};

use super::format::Parsed;
use super::registration::Registration;
use super::text::{Change, Step, changes_between};
use super::value::Value;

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

impl From<&table::Place> for Place {
    fn from((object, state): &table::Place) -> Self {
        Self { object: object.clone(), state: state.clone() }
    }
}

/// A cell's value, and the way to it from its entry. That may go through an alias.
#[derive(Clone, PartialEq)]
struct Written {
    keys: Vec<String>,
    value: Value,
}

#[derive(Clone, PartialEq)]
pub struct Entries {
    /// What the table's own loader says of the text.
    pub source: Source,
    cells: BTreeMap<Place, BTreeMap<String, Written>>,
}

impl Entries {
    pub fn empty(table: &Registration) -> Self {
        Self { source: Source::empty(table.class), cells: BTreeMap::new() }
    }

    /// The table may have mistakes.
    pub fn read(table: &Registration, text: &str) -> Parsed<Self> {
        Self::of(table, table.load(text)?.source)
    }

    pub fn of(table: &Registration, source: Source) -> Parsed<Self> {
        let has_fields = table.layout()?.has_fields;
        let cell = |name: &str, keys: &[String], value| (name.into(), Written { keys: keys.into(), value });
        let cells = source.entries.iter().map(|(place, entry)| {
            let fields = entry.fields.iter().filter(|_| has_fields).chain(&entry.rules);
            let fields = fields.map(|field| cell(&field.name, &field.keys, Value::from(&field.value)));
            let whole = entry.value.as_ref().filter(|_| !has_fields).map(|value| cell("", &[], value.into()));
            (place.into(), fields.chain(whole).collect())
        });
        Ok(Self { cells: cells.collect(), source })
    }

    pub fn get(&self, place: &Place, field: &str) -> Option<&Value> {
        Some(&self.cells.get(place)?.get(field)?.value)
    }

    /// Whether the nearest entry that a place has or inherits is `null`, or there is none.
    pub fn is_null(&self, Place { object, state }: &Place) -> bool {
        let value = self.source.nearest(object.as_deref(), state).and_then(|it| self.source.entries[it].value.as_ref());
        value.is_none_or(|value| Value::from(value) == Value::Null)
    }

    /// Each cell's place, field and value.
    pub fn cells(&self) -> impl Iterator<Item = (&Place, &str, &Value)> {
        let cells = self.cells.iter();
        cells.flat_map(|(place, fields)| fields.iter().map(move |(name, field)| (place, name.as_str(), &field.value)))
    }

    pub fn column<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Value> {
        self.cells.values().filter_map(move |fields| Some(&fields.get(name)?.value))
    }

    /// The value that a cell has or inherits, and the entry that it is written in.
    pub fn inherited(&self, place: &Place, field: &str) -> Option<(Place, &Value)> {
        let (object, state) = (place.object.as_deref(), &place.state);
        let origin = match self.get(place, field) {
            Some(_) => place.clone(),
            None if field.is_empty() => self.source.nearest(object, state)?.into(),
            None => self.source.origin(object, state, field)?.into(),
        };
        self.get(&origin, field).map(|value| (origin, value))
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
        let Place { object, state } = &cell.place;
        let entry = self.source.entries.get(&(object.clone(), state.clone()));
        if cell.field.is_empty() && entry.is_some_and(|entry| entry.has_reserved_keys) {
            return Err("this entry has `extends` or `on` beside its value; change it in a text editor".into());
        }
        let field = self.cells.get(&cell.place).and_then(|fields| fields.get(&cell.field));
        let entry_keys = [
            table.under.clone(),
            object.as_ref().map(|id| self.source.objects.get(id).cloned().unwrap_or_else(|| format!("@{id}"))),
            Some(entry.map_or(state, |entry| &entry.key).clone()),
        ];
        let field_keys = match (field, table.verb_of(&cell.field)) {
            (Some(field), _) => field.keys.clone(),
            (None, Some(verb)) => vec!["on".into(), verb.into()],
            (None, None) => Vec::from_iter(table.layout()?.has_fields.then(|| cell.field.clone())),
        };
        let path: Vec<_> = entry_keys.into_iter().flatten().chain(field_keys).map(Step::Key).collect();
        let changes = match (field, value) {
            (Some(old), Some(new)) => changes_between(path, &old.value, new),
            (None, Some(new)) => vec![Change::Add(path, new)],
            (Some(_), None) => {
                // The last entry stays, since the table itself may be written only through it.
                let first = if self.cells.len() > 1 { usize::from(table.under.is_some()) + 1 } else { path.len() };
                let emptied = (first..path.len()).rev().map(|length| Change::Prune(path[..length].to_vec()));
                iter::once(Change::Remove(path.clone())).chain(emptied).collect()
            }
            (None, None) => Vec::new(),
        };
        syntax.apply(text, &changes)
    }
}
