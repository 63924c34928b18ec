//! Puts unsaved edits on top of a file that somebody else has changed.

use std::collections::HashSet;

use serde::Deserialize;

use super::edits::Table;
use super::entries::Cell;
use super::text::match_items;
use super::value::Value;

/// An unsaved edit, beside what the file has in that cell. `None` is no value of its own.
pub struct Difference<'a> {
    pub cell: Cell,
    pub before: Option<&'a Value>,
    pub mine: Option<&'a Value>,
    pub theirs: Option<Value>,
    /// Both sides have changed it, and not alike.
    pub is_clash: bool,
}

#[derive(Deserialize)]
pub struct Choice {
    pub table: String,
    pub cell: Cell,
    pub take: Side,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Mine,
    Theirs,
    Both,
}

pub fn differences<'a>(table: &'a Table, theirs: &str) -> Result<Vec<Difference<'a>>, String> {
    let entries = table.read(&table.with_renames(theirs)?)?;
    let differences = table.edits().into_iter().map(|(cell, mine)| {
        let before = table.saved.get(&cell.place, &cell.field);
        let there = entries.resolve(&cell);
        let theirs = entries.get(&there.place, &there.field);
        let state = &cell.place.state;
        let has_lost_state = table.saved.source.state(state).is_some() && entries.source.state(state).is_none();
        let is_clash = (theirs != before || has_lost_state) && theirs != mine;
        Difference { cell, before, mine, theirs: theirs.cloned(), is_clash }
    });
    Ok(differences.collect())
}

impl Difference<'_> {
    /// Their list, without the items that I have removed and with those that I have added.
    pub fn both(&self) -> Option<Value> {
        let (Some(Value::List(mine)), Some(Value::List(theirs))) = (self.mine, &self.theirs) else { return None };
        let before = self.before.map_or(&[][..], Value::items);
        let [known, kept] = [before, mine].map(|items| items.iter().collect::<HashSet<_>>());
        let mut both: Vec<_> = theirs.iter().filter(|it| kept.contains(it) || !known.contains(it)).cloned().collect();
        let places = match_items(&both, mine);
        let mut added = Vec::new();
        let mut next = 0;
        for (item, place) in mine.iter().zip(places) {
            match place.filter(|&place| both[place] == *item) {
                Some(place) => next = place + 1,
                None if known.contains(item) => {}
                None => added.push((next, item)),
            }
        }
        added.sort_by_key(|(place, _)| *place);
        added.into_iter().rev().for_each(|(place, item)| both.insert(place, item.clone()));
        Some(Value::List(both))
    }
}

/// Makes one table's edits in `text`. An edit with no choice is kept, unless it is a clash.
pub fn merge(table: &Table, text: &str, choices: &[Choice]) -> Result<String, String> {
    let mut edits = Vec::new();
    for difference in differences(table, text)? {
        let Cell { place, field } = &difference.cell;
        let choice = choices.iter().find(|it| it.table == table.registration.name && it.cell == difference.cell);
        let value = match choice.map(|choice| choice.take) {
            None if difference.is_clash => {
                return Err(format!("both sides have changed `{field}` of `{}`; choose one", place.state));
            }
            None | Some(Side::Mine) => difference.mine.cloned(),
            Some(Side::Both) => Some(difference.both().ok_or("only two lists can be joined")?),
            Some(Side::Theirs) => continue,
        };
        edits.push((difference.cell, value));
    }
    table.with_edits(text, edits.iter().map(|(cell, value)| (cell.clone(), value.as_ref())))
}
