//! The cells that a table's text gives a value, and how to change one of them.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use serde::{Deserialize, Serialize};
use statekit::__private::table::{self, Source};

use super::control::Column;
use super::format::{Parsed, without_position};
use super::layout::Layout;
use super::registration::{ALIAS, EXTENDS, Registration};
use super::text::{Change, Step, changes_between};
use super::value::Value;

/// An entry, by the state's real name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

impl Place {
    /// The class's entry for a state.
    pub fn of(state: &str) -> Self {
        Self { object: None, state: state.into() }
    }

    pub fn cell(&self, field: &str) -> Cell {
        Cell { place: self.clone(), field: field.into() }
    }
}

impl From<&table::Place> for Place {
    fn from((object, state): &table::Place) -> Self {
        Self { object: object.clone(), state: state.clone() }
    }
}

/// A cell's value, and the way to it from its entry. That may go through an alias.
#[derive(Clone, PartialEq)]
struct Written {
    keys: Vec<Step>,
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
    pub fn read(table: &Registration, text: &str) -> Result<Self, String> {
        table.load(text).and_then(|loaded| Self::of(table, loaded.source)).map_err(|error| without_position(&*error))
    }

    pub fn of(table: &Registration, source: Source) -> Parsed<Self> {
        let Layout { has_fields, columns, .. } = table.layout()?;
        let cells = source.entries.iter().map(|(place, entry)| {
            let fields = entry.fields.iter().filter(|_| *has_fields).chain(&entry.reserved).map(|field| {
                let keys = field.keys.iter().cloned().map(Step::Key).collect();
                (field.name.clone(), Written { keys, value: Value::from(&field.value) })
            });
            let unnamed = match entry.value.as_ref().map(Value::from) {
                Some(value) if !has_fields => vec![(String::new(), Written { keys: Vec::new(), value })],
                // serde also takes a struct as a list of its fields in their order.
                Some(Value::List(items)) => (iter::zip(columns, items).enumerate())
                    .map(|(at, (column, value))| (column.name.clone(), Written { keys: vec![Step::Index(at)], value }))
                    .collect(),
                _ => Vec::new(),
            };
            (place.into(), fields.chain(unnamed).collect())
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
            None => self.source.origin(object, state, field).map(Place::from).or_else(|| {
                let nearest = self.source.nearest(object, state)?.into();
                (field.is_empty() || self.is_list(&nearest)).then_some(nearest)
            })?,
        };
        self.get(&origin, field).map(|value| (origin, value))
    }

    /// Whether an entry has the fields of a struct as a list. Such an entry is inherited whole.
    fn is_list(&self, place: &Place) -> bool {
        let mut cells = self.cells.get(place).into_iter().flat_map(BTreeMap::values);
        cells.any(|cell| matches!(cell.keys[..], [Step::Index(_)]))
    }

    /// The state that an authored one extends, by its real name. `None` for any other name.
    pub fn base(&self, state: &str) -> Option<&str> {
        let written = self.get(&Place::of(state), EXTENDS)?.as_text().unwrap_or_default();
        Some(self.source.state(written).unwrap_or(written))
    }

    /// The real name of the authored state that has this name or alias.
    pub fn authored_state(&self, name: &str) -> Option<&str> {
        self.source.state(name).filter(|state| self.base(state).is_some())
    }

    pub fn authored_states(&self) -> impl Iterator<Item = &str> {
        self.source.states().into_iter().map(|row| row.name).filter(|name| self.base(name).is_some())
    }

    pub fn aliases(&self, state: &str) -> Vec<&str> {
        let written = self.get(&Place::of(state), ALIAS).into_iter();
        written.flat_map(|it| iter::once(it).chain(it.items())).filter_map(Value::as_text).collect()
    }

    /// The same cell under the name that its state has here.
    pub fn resolve(&self, cell: &Cell) -> Cell {
        let state = self.source.state(&cell.place.state).unwrap_or(&cell.place.state).into();
        Place { state, object: cell.place.object.clone() }.cell(&cell.field)
    }

    /// The cells whose own value is not the one in `other`.
    pub fn differences(&self, other: &Self) -> BTreeSet<Cell> {
        let cells = self.cells().chain(other.cells());
        let changed = cells.filter(|(place, field, _)| self.get(place, field) != other.get(place, field));
        changed.map(|(place, field, _)| place.cell(field)).collect()
    }

    /// The way to an entry from the top of the file, as it is or would be written.
    pub fn path(&self, table: &Registration, Place { object, state }: &Place) -> Vec<Step> {
        let entry = self.source.entries.get(&(object.clone(), state.clone()));
        let keys = [
            table.under.clone(),
            object.as_ref().map(|id| self.source.objects.get(id).cloned().unwrap_or_else(|| format!("@{id}"))),
            Some(entry.map_or(state, |entry| &entry.key).clone()),
        ];
        keys.into_iter().flatten().map(Step::Key).collect()
    }

    /// Gives a cell a value, or takes its own away. These entries must be those of `text`.
    pub fn write(
        &self,
        table: &Registration,
        text: &str,
        cell: &Cell,
        value: Option<&Value>,
    ) -> Result<String, String> {
        let is_new_or_gone = value.is_none() || self.get(&cell.place, &cell.field).is_none();
        if !(is_new_or_gone && self.is_list(&cell.place)) {
            return table.syntax()?.apply(text, &self.changes(table, cell, value)?);
        }
        // A list can have no gap, so the fields get their names.
        let own = |column: &Column| Some((column.name.clone(), self.get(&cell.place, &column.name)?.clone()));
        let named = Value::Map(table.layout()?.columns.iter().filter_map(own).collect());
        let text = table.syntax()?.apply(text, &[Change::Replace(self.path(table, &cell.place), &named)])?;
        Self::read(table, &text)?.write(table, &text, cell, value)
    }

    pub fn changes<'a>(
        &self,
        table: &Registration,
        cell: &Cell,
        value: Option<&'a Value>,
    ) -> Result<Vec<Change<'a>>, String> {
        let own = self.cells.get(&cell.place);
        if cell.field.is_empty() && own.is_some_and(|own| own.keys().any(|name| table.is_reserved(name))) {
            return Err("this entry has `extends` or `on` beside its value; change it in a text editor".into());
        }
        let field = own.and_then(|fields| fields.get(&cell.field));
        let verb = table.verb_of(&cell.field);
        let mut path = self.path(table, &cell.place);
        path.extend(match (field, verb) {
            (Some(field), _) => field.keys.clone(),
            (None, Some(verb)) => vec![Step::Key("on".into()), Step::Key(verb.into())],
            (None, None) if cell.field.is_empty() && !table.layout()?.has_fields => Vec::new(),
            (None, None) => vec![Step::Key(cell.field.clone())],
        });
        Ok(match (field, value) {
            (Some(old), Some(new)) => changes_between(path, &old.value, new),
            (None, Some(new)) if verb.is_some() => vec![Change::AddDotted(path, new)],
            (None, Some(new)) => vec![Change::Add(path, new)],
            (Some(_), None) => self.removal(table, path),
            (None, None) => Vec::new(),
        })
    }

    /// Removes what is at this path, and the maps that it leaves empty.
    pub fn removal(&self, table: &Registration, path: Vec<Step>) -> Vec<Change<'static>> {
        // The last entry stays, since the table itself may be written only through it.
        let first = if self.cells.len() > 1 { usize::from(table.under.is_some()) + 1 } else { path.len() };
        let emptied = (first..path.len()).rev().map(|length| Change::Prune(path[..length].to_vec()));
        iter::once(Change::Remove(path.clone())).chain(emptied).collect()
    }
}
