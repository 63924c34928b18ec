//! serde stops at the first fault, so this tries again with each one mended, until it has seen them all.

use std::collections::HashSet;
use std::prelude::rust_2024::*;
use std::ptr;

use super::fault::Cause;
use super::reader::{At, Step};
use super::trial::{Trial, Type};
use super::value::Value;
use super::view::{Item, Key, MERGED, View};

/// Each takes another reading of the whole value, so a long list that is all wrong has to stop somewhere.
pub const MAX_FINDINGS: usize = 100;

/// Something that is wrong with a value.
#[derive(Clone)]
pub struct Finding {
    pub cause: Cause,
    pub reason: String,
    /// The keys that lead to it.
    pub path: Vec<String>,
    /// The place of the entry that has it, if one has.
    pub layer: Option<usize>,
}

impl Finding {
    pub fn at(trail: &[Step<'_>], cause: Cause, reason: String) -> Self {
        let mut path: Vec<_> = trail.iter().filter_map(Step::item).map(|item| item.name()).collect();
        // An unknown field is a mistake of its struct's.
        if cause == Cause::UnknownField && matches!(trail.last(), Some(Step { at: At::Key(_), .. })) {
            path.pop();
        }
        Self { cause, reason, path, layer: trail.first().and_then(Step::item).map(|item| item.layer) }
    }

    /// Whether mending `earlier` may be what caused this one.
    fn may_follow_from(&self, earlier: &Self) -> bool {
        match (self.cause, earlier.path.strip_prefix(&self.path[..])) {
            (_, None) | (Cause::UnknownField | Cause::Duplicate(_), _) => false,
            (Cause::Missing(field), Some(inner)) => {
                earlier.cause == self.cause && inner.is_empty() || inner.first().is_some_and(|key| key == field)
            }
            (_, Some(inner)) => !inner.is_empty() || earlier.cause != Cause::UnknownField,
        }
    }
}

/// Gives the last trial. Where there are findings, the view is left with made-up parts.
pub fn mend<'a>(of: Type, view: &mut View<'_, 'a>, findings: &mut Vec<Finding>) -> Trial<'a> {
    let mut supplied = Supplied::new();
    loop {
        let trial = of.try_each_reading(view);
        let (Err(fault), trail) = (&trial.result, &trial.notes.trail) else { return trial };
        let mut finding = Finding::at(trail, fault.cause, fault.reason.clone());
        if let Cause::Duplicate(name) = fault.cause
            && finding.path.is_empty()
            && let Some([nearer, farther]) = spellings(of, view, name)
        {
            view.set(&MERGED, view.without(&MERGED, &farther));
            finding.layer = Some(nearer.layer);
            findings.extend((nearer.layer == farther.layer).then_some(finding));
            continue;
        }
        let is_made_up = trail.iter().filter_map(Step::item).any(|item| item.has_stand_in);
        if !is_made_up && !findings.iter().any(|earlier| finding.may_follow_from(earlier)) {
            findings.push(finding);
        }
        if findings.len() >= MAX_FINDINGS || !get_past(view, trail, fault.cause, &mut supplied) {
            return trial;
        }
    }
}

/// The missing fields that have had a stand-in, each with its struct.
type Supplied = HashSet<(*const Value, &'static str)>;

/// Supplies a missing field, puts a stand-in for a wrong value, or leaves out what is still wrong then.
fn get_past<'a>(view: &mut View<'_, 'a>, trail: &[Step<'a>], cause: Cause, supplied: &mut Supplied) -> bool {
    for &Step { holder, at } in trail.iter().rev() {
        let mut items = view.items(holder);
        let place = |item: Item<'a>| items.iter().position(|other| other.is(&item) && other.name() == item.name());
        match (at, cause) {
            (At::Holder, Cause::Missing(field)) if supplied.insert((holder, field)) => {
                items.push(Item { has_stand_in: true, ..Item::new(Key::Supplied(field), &Value::Unit) });
            }
            (At::Value(item) | At::UnlistedValue(item) | At::Key(item), _) => match place(item) {
                Some(place) if item.has_stand_in || matches!(at, At::Key(_)) => _ = items.remove(place),
                Some(place) => items[place].has_stand_in = true,
                None => continue,
            },
            _ => continue,
        }
        view.set(holder, items);
        return true;
    }
    false
}

/// The two keys of a state's value that stand for the field `name`, nearer first.
///
/// serde lists a field's aliases without saying which is whose, and under `flatten` lists nothing. All that it tells
/// is that some field came twice.
fn spellings<'a>(of: Type, view: &View<'_, 'a>, name: &'static str) -> Option<[Item<'a>; 2]> {
    if !ptr::eq(view.root, &MERGED) {
        return None;
    }
    let is_twice = |view: &View<'_, 'a>| of.try_on(view).cause() == Some(Cause::Duplicate(name));
    // Reading may not get as far as those two without a tag, or without a field beside a `flatten`.
    let needed = view.fewest(&MERGED, is_twice);
    let is_spelling = |&place: &usize| {
        let mut renamed = needed.clone();
        renamed[place].key = Key::Supplied(name);
        is_twice(&view.with(&MERGED, renamed))
    };
    let mut pair: [_; 2] =
        Vec::from_iter((0..needed.len()).filter(is_spelling).map(|it| needed[it])).try_into().ok()?;
    pair.sort_by_key(|item| item.layer);
    Some(pair)
}
