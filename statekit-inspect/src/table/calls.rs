//! The page's calls about tables. See `protocol/calls.ts`.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::checks::faults;
use super::document::Document;
use super::edits::Table;
use super::entries::Cell;
use super::history::Direction;
use super::input::value_of;
use super::merge::Choice;
use super::registration::guarded;
use super::schema::file_schema;
use super::states;
use super::text::Syntax;
use super::value::Value;
use super::view::view;

#[derive(Clone, Copy)]
pub enum Call {
    View,
    Set,
    Reset,
    State,
    Step(Direction),
    Save,
    Merge,
    Discard,
    Schema,
}

#[derive(Deserialize)]
struct OfTable {
    table: String,
    /// The file that the page takes it to be in.
    file: Option<String>,
}

#[derive(Deserialize)]
struct OfCell {
    cell: Cell,
}

#[derive(Deserialize)]
struct OfValue {
    // With this, a missing value is an error and not `null`.
    #[serde(deserialize_with = "Json::deserialize")]
    value: Json,
}

#[derive(Deserialize)]
#[serde(tag = "change", rename_all = "lowercase")]
enum StateChange {
    Add { name: String, base: String },
    Rename { state: String, name: String },
    Remove { state: String },
}

#[derive(Deserialize)]
struct Choices {
    #[serde(default)]
    choices: Vec<Choice>,
    /// That of the view in which they were made.
    revision: Option<u64>,
}

impl Call {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "table" => Self::View,
            "table/set" => Self::Set,
            "table/reset" => Self::Reset,
            "table/state" => Self::State,
            "table/undo" => Self::Step(Direction::Undo),
            "table/redo" => Self::Step(Direction::Redo),
            "table/save" => Self::Save,
            "table/merge" => Self::Merge,
            "table/discard" => Self::Discard,
            "table/schema" => Self::Schema,
            _ => return None,
        })
    }

    pub fn answer(self, documents: &mut [Document], body: &[u8]) -> Result<Json, String> {
        let OfTable { table: name, file } = parse(body)?;
        let found = documents.iter_mut().find_map(|document| {
            let index = document.tables.iter().position(|table| table.registration.name == name)?;
            Some((document, index))
        });
        let (document, index) = found.ok_or_else(|| format!("the game has no table `{name}`"))?;
        if let Some(file) = file.filter(|file| *file != document.tables[index].registration.file()) {
            return Err(format!("this was meant for `{file}`, and the game's `{name}` is another file now"));
        }
        document.look_at_disk();
        match self {
            Self::View => {}
            Self::Set => set(document, index, body)?,
            Self::Reset => document.edit(index, &editable_cell(&document.tables[index], body)?, None)?,
            Self::State => change_state(document, index, &parse(body)?)?,
            Self::Step(direction) => document.step(direction),
            Self::Save => document.save()?,
            Self::Merge => merge(document, &parse(body)?)?,
            Self::Discard => document.discard()?,
            Self::Schema => return schema(document),
        }
        view(document, &document.tables[index])
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    serde_json::from_slice(body).map_err(|error| format!("the request is malformed: {error}"))
}

fn editable_cell(table: &Table, body: &[u8]) -> Result<Cell, String> {
    let OfCell { mut cell } = parse(body)?;
    let entries = table.current.as_ref().unwrap_or(&table.saved);
    let table = &table.registration;
    table.syntax()?;
    let unknown = || format!("`{}` has no state `{}`", table.class.name(), cell.place.state);
    cell.place.state = entries.source.state(&cell.place.state).ok_or_else(unknown)?.into();
    cell.place.object = cell.place.object.map(|id| id.trim().into());
    if !table.layout()?.has_fields && !cell.field.is_empty() && !table.is_reserved(&cell.field) {
        return Err(format!("the values of this table have no field `{}`", cell.field));
    }
    Ok(cell)
}

fn set(document: &mut Document, index: usize, body: &[u8]) -> Result<(), String> {
    let table = &document.tables[index];
    let cell = editable_cell(table, body)?;
    let OfValue { value: sent } = parse(body)?;
    let syntax = table.registration.syntax()?;
    let column = table.registration.column(&cell.field)?;
    let entries = table.current.as_ref().unwrap_or(&table.saved);
    if sent.is_null() && syntax == Syntax::Toml && column.default == Some(Json::Null) {
        return clear(document, index, &cell);
    }

    let inherited = entries.inherited(&cell.place, &cell.field).map(|(_, value)| value);
    let shown = column.fitted(&entries.column(&cell.field).collect::<Vec<_>>()).control;
    // What the file has wrong in one part of a value does not keep the rest from being edited.
    let known = inherited.map(|value| faults(&value.shown(), &column.control, &shown)).unwrap_or_default();
    if let Some(fault) = faults(&sent, &column.control, &shown).into_iter().find(|fault| !known.contains(fault)) {
        return Err(fault);
    }

    let before = inherited.or_else(|| entries.column(&cell.field).next());
    let mut value = value_of(&sent, &column.control, before, syntax)?;
    // The file may have `2` for `2.0`, and a cell that is set back should read as it did.
    if let Some(saved) = table.saved.get(&cell.place, &cell.field)
        && value_of(&sent, &column.control, Some(saved), syntax).as_ref() == Ok(saved)
    {
        value = saved.clone();
    }
    document.edit(index, &cell, Some(&value))
}

/// TOML has no `null`, so a value is cleared by leaving it out. That does it only where none is inherited.
fn clear(document: &mut Document, index: usize, cell: &Cell) -> Result<(), String> {
    let table = &document.tables[index];
    if let (Some(entries), Some(text)) = (&table.current, document.current_text()) {
        let without = table.read(&entries.write(&table.registration, text, cell, None)?)?;
        if let Some((from, _)) = without.inherited(&cell.place, &cell.field).filter(|(_, it)| **it != Value::Null) {
            return Err(format!(
                "TOML has no way to write `null`, and with no value this cell inherits that of `{}`. Clear that one, \
                 and give it only to the states that need it",
                from.state
            ));
        }
    }
    document.edit(index, cell, None)
}

fn change_state(document: &mut Document, index: usize, change: &StateChange) -> Result<(), String> {
    let table = document.tables[index].registration.clone();
    if !table.has_rules {
        return Err("only a table with `Rules` can add states".into());
    }
    document.rewrite(|text| match change {
        StateChange::Add { name, base } => states::add(&table, text, name.trim(), base),
        StateChange::Rename { state, name } => states::rename(&table, text, state, name.trim()),
        StateChange::Remove { state } => states::remove(&table, text, state),
    })
}

fn merge(document: &mut Document, Choices { choices, revision }: &Choices) -> Result<(), String> {
    if revision.is_some_and(|revision| revision != document.revision) {
        return Err("the file or the edits have changed again; look through the differences once more".into());
    }
    document.merge(choices)
}

fn schema(document: &Document) -> Result<Json, String> {
    let tables = document.tables.iter().map(|table| (table.registration.under.as_deref(), table.registration.schema));
    guarded(|| Ok(file_schema(&tables.collect::<Vec<_>>()))).map_err(|error| error.to_string())
}
