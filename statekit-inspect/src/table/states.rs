//! Adds, renames and removes an authored state in a table's text. The loader checks the result.

use super::entries::{Entries, Place};
use super::registration::{ALIAS, EXTENDS, Registration};
use super::text::Change;
use super::value::Value;

pub fn add(table: &Registration, text: &str, name: &str, base: &str) -> Result<String, String> {
    let entries = Entries::read(table, text)?;
    check_free(&entries, name, None)?;
    entries.write(table, text, &Place::of(name).cell(EXTENDS), Some(&Value::Text(base.into())))
}

/// The old name becomes an alias, by which saves, level files and the objects that are in the state still find it.
pub fn rename(table: &Registration, text: &str, state: &str, name: &str) -> Result<String, String> {
    let entries = Entries::read(table, text)?;
    let state = authored(&entries, state)?;
    if state == name {
        return Ok(text.into());
    }
    check_free(&entries, name, Some(state))?;
    let aliases = entries.aliases(state).into_iter().filter(|alias| *alias != name).chain([state]);
    let text = entries.write(table, text, &Place::of(state).cell(ALIAS), Some(&list_of(aliases)))?;
    let text = redirect(table, &text, &entries, state, name)?;
    let renames: Vec<_> = places_of(&entries, state).map(|it| Change::Rename(entries.path(table, &it), name)).collect();
    table.syntax()?.apply(&text, &renames)
}

pub fn add_alias(table: &Registration, text: &str, state: &str, alias: &str) -> Result<String, String> {
    let entries = Entries::read(table, text)?;
    let aliases = list_of(entries.aliases(state).into_iter().chain([alias]));
    entries.write(table, text, &Place::of(state).cell(ALIAS), Some(&aliases))
}

fn list_of<'a>(aliases: impl Iterator<Item = &'a str>) -> Value {
    let mut aliases: Vec<_> = aliases.map(|alias| Value::Text(alias.into())).collect();
    if aliases.len() == 1 { aliases.remove(0) } else { Value::List(aliases) }
}

/// The states that extend it and the rules that lead to it go to its base, as an object that is in it does.
pub fn remove(table: &Registration, text: &str, state: &str) -> Result<String, String> {
    let entries = Entries::read(table, text)?;
    let state = authored(&entries, state)?;
    let text = redirect(table, text, &entries, state, entries.base(state).unwrap_or_default())?;
    let removals = places_of(&entries, state).flat_map(|place| entries.removal(table, entries.path(table, &place)));
    table.syntax()?.apply(&text, &removals.collect::<Vec<_>>())
}

fn authored<'a>(entries: &'a Entries, name: &str) -> Result<&'a str, String> {
    entries.authored_state(name).ok_or_else(|| format!("`{name}` is no state that this table adds"))
}

/// The loader has the other rules for a name. With these, the entry would not be taken for a new state at all.
fn check_free(entries: &Entries, name: &str, own: Option<&str>) -> Result<(), String> {
    match entries.source.state(name) {
        Some(state) if Some(state) == own => Ok(()),
        Some(state) if state == name => Err(format!("there is a state `{name}` already")),
        Some(state) => Err(format!("`{name}` is an earlier name of `{state}`, by which saves may know it")),
        None if name.is_empty() => Err("a state needs a name".into()),
        None if name.starts_with(['@', '$']) => Err("the name of a state starts with neither `@` nor `$`".into()),
        None => Ok(()),
    }
}

fn places_of(entries: &Entries, state: &str) -> impl Iterator<Item = Place> {
    entries.source.entries.keys().filter(move |(_, of)| of == state).map(Place::from)
}

/// Makes each `extends` and `to` that names `state` name `other`.
fn redirect(table: &Registration, text: &str, entries: &Entries, state: &str, other: &str) -> Result<String, String> {
    let redirected = |target: &Value| {
        let Some(text) = target.as_text() else { return target.clone() };
        let (name, label) = text.split_at(text.find('.').unwrap_or(text.len()));
        Value::Text(format!("{}{label}", if entries.source.state(name) == Some(state) { other } else { name }))
    };
    let rule = |rule: &Value| match rule {
        Value::Map(fields) => Value::Map(
            fields
                .iter()
                .map(|(key, it)| (key.clone(), if key == "to" { redirected(it) } else { it.clone() }))
                .collect(),
        ),
        _ => rule.clone(),
    };
    let cells = entries.cells().filter_map(|(place, field, value)| match value {
        Value::List(rules) if table.verb_of(field).is_some() => {
            Some((place.cell(field), Value::List(rules.iter().map(rule).collect())))
        }
        _ => (field == EXTENDS).then(|| (place.cell(field), redirected(value))),
    });
    let cells: Vec<_> = cells.collect();
    let changes = cells.iter().map(|(cell, value)| entries.changes(table, cell, Some(value)));
    table.syntax()?.apply(text, &changes.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect::<Vec<_>>())
}
