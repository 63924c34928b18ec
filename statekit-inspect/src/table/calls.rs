//! The page's calls about tables. See `protocol/calls.ts`.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::document::{Document, Table};
use super::entries::Cell;
use super::history::Direction;
use super::input::value_of;
use super::registration::guarded;
use super::schema::file_schema;
use super::text::Syntax;
use super::view::{READ_ONLY, view};

#[derive(Clone, Copy)]
pub enum Call {
    View,
    Set,
    Reset,
    Step(Direction),
    Save,
    Merge,
    Discard,
    Schema,
}

#[derive(Deserialize)]
struct OfTable {
    table: String,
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

impl Call {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "table" => Self::View,
            "table/set" => Self::Set,
            "table/reset" => Self::Reset,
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
        let OfTable { table: name } = parse(body)?;
        let found = documents.iter_mut().find_map(|document| {
            let index = document.tables.iter().position(|table| table.registration.name == name)?;
            Some((document, index))
        });
        let (document, index) = found.ok_or_else(|| format!("the game has no table `{name}`"))?;
        match self {
            Self::View => {}
            Self::Set => set(document, index, body)?,
            Self::Reset => document.edit(index, editable_cell(&document.tables[index], body)?.0, None)?,
            Self::Step(direction) => document.step(direction)?,
            Self::Save => document.save()?,
            Self::Merge => document.merge()?,
            Self::Discard => document.discard()?,
            Self::Schema => return schema(document),
        }
        view(document, &document.tables[index])
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    serde_json::from_slice(body).map_err(|error| format!("the request is malformed: {error}"))
}

fn editable_cell(table: &Table, body: &[u8]) -> Result<(Cell, Syntax), String> {
    let (OfCell { mut cell }, entries) = (parse(body)?, table.current.as_ref().unwrap_or(&table.saved));
    let table = &table.registration;
    let syntax = table.parser?.syntax.ok_or(READ_ONLY)?;
    let unknown = || format!("`{}` has no state `{}`", table.class.name(), cell.place.state);
    cell.place.state = entries.source.state(&cell.place.state).ok_or_else(unknown)?.into();
    cell.place.object = cell.place.object.map(|id| id.trim().into());
    if !table.layout()?.has_fields && !cell.field.is_empty() && table.verb_of(&cell.field).is_none() {
        return Err(format!("the values of this table have no field `{}`", cell.field));
    }
    Ok((cell, syntax))
}

fn set(document: &mut Document, index: usize, body: &[u8]) -> Result<(), String> {
    let table = &document.tables[index];
    let ((cell, syntax), OfValue { value: sent }) = (editable_cell(table, body)?, parse(body)?);
    let control = table.registration.column(&cell.field)?.control;
    let before = table.current.as_ref().and_then(|entries| {
        let inherited = entries.inherited(&cell.place, &cell.field);
        inherited.map(|(_, value)| value).or_else(|| entries.column(&cell.field).next())
    });
    let mut value = value_of(&sent, &control, before, syntax)?;
    // The file may have `2` for `2.0`, and a cell that is set back should read as it did.
    if let Some(saved) = table.saved.get(&cell.place, &cell.field)
        && value_of(&sent, &control, Some(saved), syntax).as_ref() == Ok(saved)
    {
        value = saved.clone();
    }
    document.edit(index, cell, Some(&value))
}

fn schema(document: &Document) -> Result<Json, String> {
    let tables = document.tables.iter().map(|table| (table.registration.under.as_deref(), table.registration.schema));
    guarded(|| Ok(file_schema(&tables.collect::<Vec<_>>()))).map_err(|error| error.to_string())
}
