//! A table as the page gets it. See `protocol/tables.ts`.

use std::collections::BTreeSet;
use std::iter;

use serde_json::{Value as Json, json};
use statekit::describe::{Class, StateInfo};

use super::control::Column;
use super::document::{Document, Table};
use super::entries::{ALL_STATES, Entries, Place, lineage};
use super::history::Direction;
use super::layout::Layout;

pub const READ_ONLY: &str =
    "Only TOML and JSON can be edited here. Change this file in a text editor, and the game will follow.";

pub fn view(document: &Document, table: &Table) -> Result<Json, String> {
    let (registration, nothing) = (&table.registration, Entries::default());
    let (layout, entries) = (registration.layout()?, table.current.as_ref().unwrap_or(&nothing));
    let grid = Grid { table, layout, entries, columns: columns(layout, entries, &table.saved) };
    // An object whose last value was reset stays until that is saved, so that the edit can be seen.
    let objects = iter::once(None).chain(entries.objects.union(&table.saved.objects).map(Some));
    let read_only = match registration.parser {
        Ok(parser) if parser.syntax.is_none() => Some(READ_ONLY),
        _ if table.current.is_none() => Some("There is nothing to edit until the file can be read."),
        _ => None,
    };
    let edits = table.edits().into_iter().map(|(cell, value)| match value {
        Some(value) => json!({ "cell": cell, "value": value.shown() }),
        None => json!({ "cell": cell, "reset": true }),
    });
    let summary = registration.summary().clone();
    Ok(json!({
        "name": summary.name,
        "revision": summary.revision,
        "unsaved": summary.unsaved,
        "hasProblem": summary.has_problem,
        "class": registration.class.name(),
        "path": registration.given_path.to_string_lossy(),
        "readOnly": read_only,
        "problem": document.problem,
        "canUndo": document.history.next(Direction::Undo).is_some(),
        "canRedo": document.history.next(Direction::Redo).is_some(),
        "columns": grid.columns,
        "sheets": objects.map(|object| grid.sheet(object)).collect::<Json>(),
        "edits": edits.collect::<Json>(),
    }))
}

/// The type's own fields, and then any other key that the table has, as a map does.
fn columns(layout: &Layout, current: &Entries, saved: &Entries) -> Vec<Column> {
    let written: BTreeSet<_> = current.cells().chain(saved.cells()).map(|(_, field, _)| field).collect();
    let others = written.into_iter().filter(|name| !layout.lists(name)).map(|name| layout.column(name));
    let fitted = |column: Column| column.fitted(&current.column(&column.name).collect::<Vec<_>>());
    layout.columns.iter().cloned().chain(others).map(fitted).collect()
}

/// Each state with its depth, before those that extend it.
fn states_in_order(class: Class) -> Vec<(StateInfo, usize)> {
    fn add(state: StateInfo, depth: usize, states: &mut Vec<(StateInfo, usize)>) {
        states.push((state, depth));
        state.children().for_each(|child| add(child, depth + 1, states));
    }
    let mut states = Vec::new();
    class.roots().for_each(|root| add(root, 1, &mut states));
    states
}

struct Grid<'a> {
    table: &'a Table,
    layout: &'a Layout,
    entries: &'a Entries,
    columns: Vec<Column>,
}

impl Grid<'_> {
    fn sheet(&self, object: Option<&String>) -> Json {
        let states = states_in_order(self.table.registration.class).into_iter();
        let rows = iter::once((ALL_STATES, 0, true))
            .chain(states.map(|(state, depth)| (state.name(), depth, state.is_abstract())))
            .map(|(state, depth, is_abstract)| {
                let mut row = json!({ "state": state, "depth": depth, "abstract": is_abstract });
                row["cells"] = self.cells(&Place { object: object.cloned(), state: state.into() });
                row
            });
        let mut sheet = json!({ "object": object });
        sheet["rows"] = rows.collect();
        sheet
    }

    fn cells(&self, place: &Place) -> Json {
        let lineage = lineage(&self.table.registration, place);
        // An optional struct is `None` with no entry, or where the nearest one is `null`.
        let is_none = self.layout.has_fields
            && self.layout.is_optional
            && lineage.iter().find_map(|place| self.entries.is_null(place)).unwrap_or(true);
        let cells = self.columns.iter().map(|Column { name, default, .. }| {
            let edited = self.entries.get(place, name) != self.table.saved.get(place, name);
            match (self.entries.inherited(&lineage, name), default) {
                (Some((from, value)), _) if !is_none => {
                    json!({ "value": value.shown(), "from": from, "edited": edited })
                }
                (None, Some(value)) if !is_none => json!({ "value": value, "from": null, "edited": edited }),
                _ => json!({ "from": null, "edited": edited }),
            }
        });
        cells.collect()
    }
}
