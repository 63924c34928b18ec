//! A table as the page gets it. See `protocol/tables.ts`.

use std::collections::BTreeSet;
use std::iter;

use serde_json::{Value as Json, json};

use super::control::Column;
use super::document::{Document, Table};
use super::entries::{Entries, Place};
use super::history::Direction;
use super::layout::Layout;

pub const READ_ONLY: &str =
    "Only TOML and JSON can be edited here. Change this file in a text editor, and the game will follow.";

pub fn view(document: &Document, table: &Table) -> Result<Json, String> {
    let (registration, nothing) = (&table.registration, Entries::empty(&table.registration));
    let (layout, entries) = (registration.layout()?, table.current.as_ref().unwrap_or(&nothing));
    let grid = Grid { table, layout, entries, columns: columns(table, entries)? };
    // An object whose last value was reset stays until that is saved, so that the edit can be seen.
    let objects: BTreeSet<_> = entries.source.objects.keys().chain(table.saved.source.objects.keys()).collect();
    let objects = iter::once(None).chain(objects.into_iter().map(Some));
    let read_only = match registration.parser {
        Ok(parser) if parser.syntax.is_none() => Some(READ_ONLY),
        _ if table.current.is_none() => Some("There is nothing to edit until the file can be read."),
        _ => None,
    };
    let edits = table.edits().into_iter().map(|(cell, value)| {
        let mut edit = value.map_or_else(|| json!({ "reset": true }), |value| json!({ "value": value.shown() }));
        if let Some(saved) = table.saved.get(&cell.place, &cell.field) {
            edit["saved"] = json!(saved.shown());
        }
        edit["cell"] = json!(cell);
        edit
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

/// The type's own fields, and then any other key that the table has, as a map does, and the verbs that have rules.
fn columns(Table { registration, saved, .. }: &Table, current: &Entries) -> Result<Vec<Column>, String> {
    let layout = registration.layout()?;
    let written = current.cells().chain(saved.cells()).map(|(_, field, _)| field).filter(|name| !layout.lists(name));
    let others: BTreeSet<_> = written.map(|name| (registration.verb_of(name).is_some(), name)).collect();
    let others = others.into_iter().map(|(_, name)| registration.column(name));
    let fitted = |column: Column| column.fitted(&current.column(&column.name).collect::<Vec<_>>());
    layout.columns.iter().cloned().map(Ok).chain(others).map(|column| column.map(fitted)).collect()
}

struct Grid<'a> {
    table: &'a Table,
    layout: &'a Layout,
    entries: &'a Entries,
    columns: Vec<Column>,
}

impl Grid<'_> {
    fn sheet(&self, object: Option<&String>) -> Json {
        let rows = self.entries.source.states().into_iter().map(|state| {
            let mut row = json!({ "state": state.name, "depth": state.depth, "abstract": state.is_abstract });
            row["cells"] = self.cells(&Place { object: object.cloned(), state: state.name.into() });
            row
        });
        let mut sheet = json!({ "object": object });
        sheet["rows"] = rows.collect();
        sheet
    }

    fn cells(&self, place: &Place) -> Json {
        // An optional struct is `None` with no entry, or where the nearest one is `null`.
        let is_none = self.layout.has_fields && self.layout.is_optional && self.entries.is_null(place);
        let cells = self.columns.iter().map(|Column { name, default, .. }| {
            let edited = self.entries.get(place, name) != self.table.saved.get(place, name);
            match (self.entries.inherited(place, name), default) {
                (Some((from, value)), _) if !is_none || self.table.registration.verb_of(name).is_some() => {
                    json!({ "value": value.shown(), "from": from, "edited": edited })
                }
                (None, Some(value)) if !is_none => json!({ "value": value, "from": null, "edited": edited }),
                _ => json!({ "from": null, "edited": edited }),
            }
        });
        cells.collect()
    }
}
