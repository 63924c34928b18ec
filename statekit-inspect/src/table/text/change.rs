//! The smallest changes that turn one value into another, so that what did not change keeps its spelling and comments.

use std::iter;

use crate::table::value::Value;

/// Each change reads the text anew, so a value with more differences than this is replaced whole.
const MAX_CHANGES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// Each has the path of a value from the top of the file.
#[derive(Debug)]
pub enum Change<'a> {
    Replace(Vec<Step>, &'a Value),
    /// Adds a key, with any maps that are missing above it, or the last item of a list.
    Add(Vec<Step>, &'a Value),
    Remove(Vec<Step>),
    /// Removes a map if it is there and holds nothing, not even a comment.
    Prune(Vec<Step>),
}

pub fn changes_between<'a>(path: Vec<Step>, old: &Value, new: &'a Value) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    compare(path.clone(), old, new, &mut changes);
    if changes.len() > MAX_CHANGES { vec![Change::Replace(path, new)] } else { changes }
}

// A map or a list is never left empty on the way, since in TOML it may be written only through what it holds.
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
        (Value::List(old), Value::List(new)) if keeps_its_form(old, new) => {
            let same = iter::zip(old, new).take_while(|(old, new)| old == new).count();
            let gone = same..same + old.len().saturating_sub(new.len());
            changes.extend(gone.clone().map(|_| Change::Remove(below(Step::Index(same)))));
            let mut kept = old[gone.end..].iter();
            for (index, item) in new.iter().enumerate().skip(same) {
                match kept.next() {
                    Some(old) => compare(below(Step::Index(index)), old, item, changes),
                    None => changes.push(Change::Add(below(Step::Index(index)), item)),
                }
            }
        }
        _ => changes.push(Change::Replace(path, new)),
    }
}

/// A list of maps may be written as TOML's `[[headers]]`, which can hold nothing else.
fn keeps_its_form(old: &[Value], new: &[Value]) -> bool {
    let may_have_headers = matches!(old.first(), Some(Value::Map(_)));
    !may_have_headers || (!new.is_empty() && new.iter().all(|item| !item.fields().is_empty()))
}
