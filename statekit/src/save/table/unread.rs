//! Finds the fields that go unread in untagged and internally tagged enums, and beside a `flatten`.
//!
//! serde reads those from a buffer of its own, where it drops a field that the type lacks without a word. So each field
//! is spoiled in turn, to see whether that makes any difference.

use std::collections::HashSet;
use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::attempt::{Patch, Patches, TopField};
use super::fault::Site;
use super::trial::{Outcome, Trial};

/// The misspelt fields: those that nothing read on the way to `outcome`.
/// `cleared` has those that need no check, and gains more.
pub fn misspelt_fields<P: DeserializeOwned>(
    trial: Trial<'_>,
    patches: &Patches,
    outcome: &Outcome<P>,
    cleared: &mut HashSet<Site>,
) -> Vec<Site> {
    let (mut unread, mut skipped) = (Vec::new(), HashSet::new());
    for field in &outcome.buffered {
        if cleared.contains(&field.site) || skipped.contains(&field.site) {
            continue;
        }
        // A type that checks its lists may refuse them cut short.
        let focused = Patches { focus: Some(field.within.clone()), ..patches.clone() };
        let short = trial.run::<P>(&focused);
        let (patches, outcome) = if short.value.is_ok() { (&focused, &short) } else { (patches, outcome) };
        let unnoticed = |patch| unnoticed(trial, &patches.with(field.site, patch), outcome);
        let Some(spoiled) = unnoticed(Patch::Spoil) else {
            if field.must_be_read {
                cleared.insert(field.site);
            }
            continue;
        };
        // Either nothing reads the field or its type takes any value. In both cases all that is inside it is free.
        let outside: HashSet<_> = spoiled.buffered.iter().map(|field| field.site).collect();
        skipped.extend(outcome.buffered.iter().map(|field| field.site).filter(|site| !outside.contains(site)));
        if field.must_be_read && unnoticed(Patch::Repeat).is_some() {
            unread.push(field.site);
        }
    }
    unread
}

/// An inherited field that makes a flattened untagged enum another variant than a nearer field calls for. The nearer
/// one is then read only if the inherited one is left out.
pub fn shadowing_field<P: DeserializeOwned>(trial: Trial<'_>, patches: &Patches, outcome: &Outcome<P>) -> Option<Site> {
    let is_read = |site, patches: &Patches, outcome: &Outcome<P>| {
        unnoticed(trial, &patches.with(site, Patch::Spoil), outcome).is_none()
    };
    let is_buffered = |field: &&TopField| outcome.buffered.iter().any(|buffered| buffered.site == field.site);
    let fields: Vec<_> = outcome.top_fields.iter().filter(is_buffered).collect();
    let unread = fields
        .iter()
        .filter(|field| field.distance + 1 < trial.entries.len() && !is_read(field.site, patches, outcome));
    let mut pairs =
        unread.flat_map(|near| fields.iter().filter(|far| far.distance > near.distance).map(move |far| (near, far)));
    let (_, shadowing) = pairs.find(|(near, far)| {
        let patches = patches.with(far.site, Patch::Omit);
        let outcome = trial.run::<P>(&patches);
        outcome.value.is_ok() && is_read(near.site, &patches, &outcome)
    })?;
    Some(shadowing.site)
}

/// The outcome with these patches, if it took the same course as `before`.
fn unnoticed<P: DeserializeOwned>(trial: Trial<'_>, patches: &Patches, before: &Outcome<P>) -> Option<Outcome<P>> {
    Some(trial.run::<P>(patches)).filter(|after| after.value.is_ok() && after.raised == before.raised)
}
