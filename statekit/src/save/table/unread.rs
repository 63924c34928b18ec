//! Finds misspelt fields in untagged and internally tagged enums.
//!
//! serde reads those from a buffer of its own, where it drops a field that the variant lacks without a word. So each
//! field is spoiled in turn, to see whether that makes any difference.

use std::collections::HashSet;
use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::attempt::{Patch, Patches};
use super::fault::Site;
use super::trial::{Outcome, Trial};

/// The fields that nothing read on the way to `outcome`. `cleared` has those that need no check, and gains more.
pub fn unread_fields<P: DeserializeOwned>(
    trial: Trial<'_>,
    patches: &Patches,
    outcome: &Outcome<P>,
    cleared: &mut HashSet<Site>,
) -> Vec<Site> {
    // The outcome of a patch, if it goes unnoticed.
    let unnoticed = |site, patch| {
        let mut patches = patches.clone();
        patches.at.insert(site, patch);
        Some(trial.run::<P>(&patches)).filter(|patched| patched.value.is_ok() && patched.raised == outcome.raised)
    };
    let (mut unread, mut skipped) = (Vec::new(), HashSet::new());
    for field in &outcome.buffered {
        if cleared.contains(&field.site) || skipped.contains(&field.site) {
            continue;
        }
        let Some(spoiled) = unnoticed(field.site, Patch::Spoil) else {
            if field.must_be_read {
                cleared.insert(field.site);
            }
            continue;
        };
        // Either nothing reads the field or its type takes any value. In both cases all that is inside it is free.
        let outside: HashSet<_> = spoiled.buffered.iter().map(|field| field.site).collect();
        skipped.extend(outcome.buffered.iter().map(|field| field.site).filter(|site| !outside.contains(site)));
        if field.must_be_read && unnoticed(field.site, Patch::Repeat).is_some() {
            unread.push(field.site);
        }
    }
    unread
}
