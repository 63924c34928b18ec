//! The smallest changes that turn one value into another, so that what did not change keeps its spelling and comments.

use std::collections::{HashMap, VecDeque};
use std::iter;

use crate::table::value::Value;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// Each has the path of a value from the top of the file.
#[derive(Debug)]
pub enum Change<'a> {
    Replace(Vec<Step>, &'a Value),
    /// Adds a key, with any maps that are missing above it.
    Add(Vec<Step>, &'a Value),
    /// The same, but TOML writes the last two keys as one, as in `on.use`.
    AddDotted(Vec<Step>, &'a Value),
    /// Removes a key.
    Remove(Vec<Step>),
    /// Removes a map if it is there and holds nothing, not even a comment.
    Prune(Vec<Step>),
    /// Gives a key another name, wherever it is written.
    Rename(Vec<Step>, &'a str),
    /// Gives a list these items.
    Arrange(Vec<Step>, Vec<Item<'a>>),
}

#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub value: &'a Value,
    /// The index of the item that it was, whose comments it keeps.
    pub was: Option<usize>,
    /// Whether the text of that item spells it.
    pub is_spelt: bool,
}

pub fn changes_between<'a>(path: Vec<Step>, old: &Value, new: &'a Value) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    compare(path, old, new, &mut changes);
    changes
}

// A map is never left empty on the way, since in TOML it may be written only through what it holds.
fn compare<'a>(path: Vec<Step>, old: &Value, new: &'a Value, changes: &mut Vec<Change<'a>>) {
    let below = |step| path.iter().cloned().chain([step]).collect();
    match (old, new) {
        _ if old == new => {}
        (Value::Map(old_fields), Value::Map(new_fields)) if !new_fields.is_empty() => {
            for (key, value) in new_fields {
                match old.field(key) {
                    Some(old) => compare(below(Step::Key(key.clone())), old, value, changes),
                    None => changes.push(Change::Add(below(Step::Key(key.clone())), value)),
                }
            }
            let gone = old_fields.iter().filter(|(key, _)| new.field(key).is_none());
            changes.extend(gone.map(|(key, _)| Change::Remove(below(Step::Key(key.clone())))));
        }
        (Value::List(old), Value::List(new)) => {
            let mut items = Vec::new();
            for (value, was) in iter::zip(new, match_items(old, new)) {
                // A map may be one of TOML's `[[sections]]`, which only the whole list can turn into something else.
                let changes_in_place = |&was: &usize| {
                    old[was] == *value || !matches!(old[was], Value::Map(_)) || !value.fields().is_empty()
                };
                let in_place = was.filter(changes_in_place);
                in_place.inspect(|&was| compare(below(Step::Index(was)), &old[was], value, changes));
                items.push(Item { value, was, is_spelt: in_place.is_some() });
            }
            if !items.iter().map(|item| item.was.filter(|_| item.is_spelt)).eq((0..old.len()).map(Some)) {
                changes.push(Change::Arrange(path, items));
            }
        }
        _ => changes.push(Change::Replace(path, new)),
    }
}

/// For each new item, the index of the old one that it is: an equal one, or else the one whose place it has taken.
pub fn match_items(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let start = iter::zip(old, new).take_while(|(old, new)| old == new).count();
    let end = iter::zip(old[start..].iter().rev(), new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let mut unmatched = HashMap::<_, VecDeque<_>>::new();
    (start..old.len() - end).for_each(|index| unmatched.entry(&old[index]).or_default().push_back(index));
    let mut matches: Vec<_> = (0..start).map(Some).collect();
    matches.extend(new[start..new.len() - end].iter().map(|item| unmatched.get_mut(item)?.pop_front()));
    matches.extend((old.len() - end..old.len()).map(Some));

    let mut is_free = vec![false; old.len()];
    unmatched.into_values().flatten().for_each(|index| is_free[index] = true);
    let mut next = 0;
    for was in &mut matches {
        if was.is_none() && is_free.get(next) == Some(&true) {
            is_free[next] = false;
            *was = Some(next);
        }
        next = was.map_or(next, |was| was + 1);
    }
    matches
}
