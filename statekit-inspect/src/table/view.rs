//! A table as the page gets it. See `protocol/tables.ts`.

use std::collections::BTreeSet;
use std::iter;

use serde_json::{Value as Json, json};
use statekit::describe::Block;

use super::checks::faults;
use super::control::Column;
use super::document::Document;
use super::edits::Table;
use super::entries::{Entries, Place};
use super::history::Direction;
use super::layout::{Layout, RuleLayout};
use super::merge::{Difference, differences};
use super::registration::{READ_ONLY, Registration};
use super::value::Value;

pub fn view(document: &Document, table: &Table) -> Result<Json, String> {
    let (registration, nothing) = (&table.registration, Entries::empty(&table.registration));
    let (layout, entries) = (registration.layout()?, table.current.as_ref().unwrap_or(&nothing));
    let grid = Grid { table, layout, entries, columns: columns(table, entries)? };
    let fitted = |column: &Column| column.fitted(&entries.column(&column.name).collect::<Vec<_>>());
    // An object whose last value was reset stays until that is saved, so that the edit can be seen.
    let objects: BTreeSet<_> = entries.source.objects.keys().chain(table.saved.source.objects.keys()).collect();
    let objects = iter::once(None).chain(objects.into_iter().map(Some));
    let read_only = match registration.parser {
        Ok(parser) if parser.syntax.is_none() => Some(READ_ONLY),
        _ if table.current.is_none() => Some("There is nothing to edit until the file can be read."),
        _ => None,
    };
    let edits = table.edits().into_iter().map(|(cell, value)| with_values(json!({ "cell": cell }), [("value", value)]));
    let rules = registration.rule_layout()?.map(|rules| rule_words(registration, rules, entries));
    let summary = registration.summary().clone();
    Ok(json!({
        "name": summary.name,
        "revision": summary.revision,
        "unsaved": summary.unsaved,
        "hasProblem": summary.has_problem,
        "class": registration.class.name(),
        "path": registration.given_path.to_string_lossy(),
        "file": registration.file(),
        "note": registration.note,
        "keepingFailure": document.kept.failure,
        "differences": document.rival().map(|theirs| all_differences(document, theirs)).transpose()?,
        "rules": rules,
        "renames": table.renames,
        "readOnly": read_only,
        "problem": document.problem,
        "canUndo": document.history.can_go(Direction::Undo),
        "canRedo": document.history.can_go(Direction::Redo),
        "columns": grid.columns.iter().map(fitted).collect::<Vec<_>>(),
        "sheets": objects.map(|object| grid.sheet(object)).collect::<Json>(),
        "edits": edits.collect::<Json>(),
    }))
}

fn rule_words(table: &Registration, rules: &RuleLayout, entries: &Entries) -> Json {
    let authoring = table.authoring.lock().clone();
    let (mut targets, mut bases) = (Vec::new(), Vec::new());
    for name in entries.source.states().into_iter().map(|row| row.name) {
        let state = table.class.state(authoring.find(name).map_or(name, |(_, authored)| authored.compiled));
        let Some(entered) = state.map(|it| it.default_child().unwrap_or(it)).filter(|it| !it.is_abstract()) else {
            continue;
        };
        let labels = entered.lookup_order().flat_map(Block::labels);
        let labels: BTreeSet<_> =
            labels.filter(|&label| label != "begin" && entered.versions(label).next().is_some()).collect();
        targets.extend(iter::once(name.to_owned()).chain(labels.iter().map(|label| format!("{name}.{label}"))));
        bases.extend((table.class.is_authored() && entered.region().is_none()).then_some(name));
    }
    json!({ "control": rules.control, "takesAnyVerb": rules.columns.is_empty(), "targets": targets, "bases": bases })
}

/// Leaves out each that is `None`, which is not the same as `null`.
fn with_values<const N: usize>(mut object: Json, values: [(&str, Option<&Value>); N]) -> Json {
    for (key, value) in values {
        value.into_iter().for_each(|value| object[key] = value.shown());
    }
    object
}

fn all_differences(document: &Document, theirs: &str) -> Result<Vec<Json>, String> {
    let mut all = Vec::new();
    for table in document.distinct_tables() {
        all.extend(differences(table, theirs)?.iter().map(
            |it @ Difference { cell, before, mine, theirs, is_clash }| {
                let both = it.both().filter(|_| *is_clash);
                let values =
                    [("before", *before), ("mine", *mine), ("theirs", theirs.as_ref()), ("both", both.as_ref())];
                with_values(json!({ "table": table.registration.name, "cell": cell, "isClash": is_clash }), values)
            },
        ));
    }
    Ok(all)
}

/// The type's own fields, then any other key that the table has, as a map does, and then the verbs.
fn columns(Table { registration, saved, .. }: &Table, current: &Entries) -> Result<Vec<Column>, String> {
    let mut columns = registration.layout()?.columns.clone();
    columns.extend(registration.rule_layout()?.into_iter().flat_map(|rules| rules.columns.clone()));
    let written: BTreeSet<_> = current.cells().chain(saved.cells()).map(|(_, field, _)| field).collect();
    for name in
        written.into_iter().filter(|name| !registration.is_reserved(name) || registration.verb_of(name).is_some())
    {
        if columns.iter().all(|column| column.name != name) {
            columns.push(registration.column(name)?);
        }
    }
    columns.sort_by_key(|column| registration.verb_of(&column.name).is_some());
    Ok(columns)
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
            row["extends"] = self.entries.base(state.name).into();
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
        let cells = self.columns.iter().map(|Column { name, default, control, .. }| {
            let edited = self.entries.get(place, name) != self.table.saved.get(place, name);
            match (self.entries.inherited(place, name), default) {
                (Some((from, value)), _) if !is_none || self.table.registration.verb_of(name).is_some() => {
                    let mut cell = json!({ "value": value.shown(), "from": from, "edited": edited });
                    if from == *place
                        && let Some(fault) = faults(&cell["value"], control, control).into_iter().next()
                    {
                        cell["warning"] = fault.into();
                    }
                    cell
                }
                (None, Some(value)) if !is_none => json!({ "value": value, "from": null, "edited": edited }),
                _ => json!({ "from": null, "edited": edited }),
            }
        });
        cells.collect()
    }
}
