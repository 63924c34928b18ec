//! Finds the mistakes that serde makes no fault of, in untagged and internally tagged enums and beside a `flatten`.
//!
//! It reads those from a buffer of its own, where it drops a field that the type lacks and turns a huge number into
//! infinity. So each such value is changed in turn, to see whether that makes any difference.

use std::collections::HashMap;
use std::prelude::rust_2024::*;
use std::{format, iter, ptr};

use super::fault::{Cause, unknown_field};
use super::mend::{Finding, MAX_FINDINGS};
use super::reader::{Step, Trail};
use super::trial::{Trial, Type};
use super::value::{Scalar, Value};
use super::view::{Item, Key, MERGED, View};
use crate::save::table::suggest::nearest;

/// One about a view and its trial, which has succeeded.
trait Question<'a>: Fn(&View<'_, 'a>, &Trial<'a>) -> bool {}

impl<'a, F: Fn(&View<'_, 'a>, &Trial<'a>) -> bool> Question<'a> for F {}

/// Asks what the type does with single fields of a view.
pub struct Probe<'p, 'a> {
    whole: &'p View<'p, 'a>,
    trial: &'p Trial<'a>,
    /// The view with all that is large cut short, which keeps the trials of all fields linear in their number.
    short: View<'p, 'a>,
    /// By the address of a map: whether its type has a place for any key.
    takes_any_key: HashMap<*const Value, bool>,
}

impl<'p, 'a> Probe<'p, 'a> {
    /// `trial` is that of `whole`.
    pub fn new(whole: &'p View<'p, 'a>, trial: &'p Trial<'a>) -> Self {
        let mut short = whole.fork();
        let is_needed = !trial.notes.untyped_fields.is_empty() || !trial.notes.huge_numbers.is_empty();
        for trail in trial.notes.large.iter().rev().filter(|_| is_needed) {
            let holder = trail[trail.len() - 1].holder;
            let fewest = reaching(&short, trail).fewest(holder, |view| trial.of.try_on(view).result.is_ok());
            short.set(holder, fewest);
        }
        Self { whole, trial, short, takes_any_key: HashMap::new() }
    }

    /// Puts a question to the short view, unless that cannot be read with the trail in it.
    fn ask_short(&self, trail: &[Step<'a>], question: impl Question<'a>) -> Option<bool> {
        let short = (!self.trial.notes.large.is_empty()).then(|| reaching(&self.short, trail))?;
        let trial = self.trial.of.try_on(&short);
        trial.result.is_ok().then(|| question(&short, &trial))
    }

    /// Whether all is well. A no from the short view is checked on the whole one, since what was cut may have chosen a
    /// variant.
    fn ask(&self, trail: &[Step<'a>], is_well: impl Question<'a>) -> bool {
        self.ask_short(trail, &is_well) == Some(true) || is_well(self.whole, self.trial)
    }

    /// Whether the field at the end of the trail is dropped.
    pub fn is_unread(&mut self, trail: &[Step<'a>]) -> bool {
        static NO_NAME: Value = Value::Scalar(Scalar::U64(u64::MAX));
        static ITS_VALUE: Value = Value::Unit;
        let (holder, field) = last_field(trail);
        // A struct passes over a key that names no field, while a map reads it. A dynamic value takes anything.
        let takes_any_key = |view: &View<'_, 'a>, trial: &Trial<'a>| {
            let added = with_first(view, holder, Item::new(Key::Written(&NO_NAME), &ITS_VALUE));
            trial.would_notice(&added.spoiling(&ITS_VALUE)) || !trial.would_notice(&view.spoiling(holder))
        };
        // A struct refuses a field that comes twice, even one that takes any value. A flattened variant does not.
        let is_read = |view: &View<'_, 'a>, trial: &Trial<'a>| {
            trial.would_notice(&with_first(view, holder, field))
                || trial.would_notice(&view.spoiling(field.value))
                || takes_any_key(view, trial)
        };
        let is_open = self.takes_any_key.get(&ptr::from_ref(holder)).copied().unwrap_or_else(|| {
            self.ask_short(trail, takes_any_key).unwrap_or_else(|| takes_any_key(self.whole, self.trial))
        });
        self.takes_any_key.insert(holder, is_open);
        is_merge_key(&field) || !is_open && !self.ask(trail, is_read)
    }

    /// The real name of a field of the root, which may be written under an alias. serde tells it only for a duplicate.
    pub fn name_of(&self, field: Item<'a>) -> Option<&'static str> {
        let others = self.short.without(self.whole.root, &field);
        let twice = self.short.with(self.whole.root, [field, field].into_iter().chain(others).collect());
        if let Some(Cause::Duplicate(name)) = self.trial.of.try_on(&twice).cause() { Some(name) } else { None }
    }

    /// The fields that are dropped, among those of the trails that pass the filter.
    pub fn unread(&mut self, is_open: impl Fn(&Trail<'a>) -> bool) -> Vec<&'p Trail<'a>> {
        let fields = self.trial.notes.untyped_fields.iter().filter(|trail| is_open(trail));
        fields.filter(|trail| self.is_unread(trail)).take(MAX_FINDINGS).collect()
    }

    pub fn misspelt(&self, trail: &[Step<'a>]) -> Finding {
        let (holder, field) = last_field(trail);
        let others: Vec<_> = self.whole.without(holder, &field).iter().map(Item::name).collect();
        let advice = match nearest(&field.name(), &others) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "the struct or variant that this is read as has none".into(),
        };
        let mut finding = Finding::at(trail, Cause::UnknownField, unknown_field(&field.name(), &advice));
        finding.path.pop();
        finding
    }

    /// The numbers that have become an infinite `f32`. A value that is no number shows which type each was meant for.
    pub fn overflows(&self) -> impl Iterator<Item = Finding> {
        let as_f32 = |view: &View<'_, 'a>| Type::of::<f32>().try_on(view).result.err();
        self.trial.notes.huge_numbers.iter().filter_map(move |(trail, number)| {
            let refusal = as_f32(&View::of(&MERGED, self.whole.syntax).spoiling(&MERGED))?;
            let is_wide = |view: &View<'_, 'a>, trial: &Trial<'a>| {
                let count = |trial: &Trial<'a>| trial.raised.iter().filter(|fault| **fault == refusal).count();
                count(&trial.of.try_on(&view.spoiling(number))) == count(trial)
            };
            let too_large = as_f32(&View::of(number, self.whole.syntax))?;
            (!self.ask(trail, is_wide)).then(|| Finding::at(trail, Cause::Other, too_large.reason))
        })
    }
}

pub fn last_field<'a>(trail: &[Step<'a>]) -> (&'a Value, Item<'a>) {
    trail.last().and_then(|step| Some((step.holder, step.item()?))).expect("the trail of a field ends at it")
}

/// Puts back the items that lie on the trail.
fn reaching<'v, 'a>(short: &'v View<'v, 'a>, trail: &[Step<'a>]) -> View<'v, 'a> {
    let mut view = short.fork();
    for (holder, item) in trail.iter().filter_map(|step| Some((step.holder, step.item()?))) {
        let items = view.items(holder);
        if !items.iter().any(|other| other.is(&item)) {
            view.set(holder, items.into_iter().chain([item]).collect());
        }
    }
    view
}

fn with_first<'v, 'a>(view: &'v View<'v, 'a>, holder: &'a Value, item: Item<'a>) -> View<'v, 'a> {
    view.with(holder, iter::once(item).chain(view.items(holder)).collect())
}

/// YAML's `<<: *anchor`, which its loader hands over as a key like any other.
fn is_merge_key(field: &Item<'_>) -> bool {
    let merged = if let Value::List(list) = field.value { list.first() } else { Some(field.value) };
    matches!(field.key, Key::Written(key) if key.as_text() == Some("<<")) && matches!(merged, Some(Value::Map(_)))
}
