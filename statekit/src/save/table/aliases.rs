//! Finds the two keys that are one field.
//!
//! serde lists a field's aliases beside its name without saying which is whose, and under `flatten` lists nothing. All
//! that it tells is that some field came twice.

use std::prelude::rust_2024::*;

use serde::de::DeserializeOwned;

use super::attempt::{Patch, Patches, TopField};
use super::fault::Cause;
use super::trial::Trial;

/// The two of `fields` that stand for the field `name`, nearer first. It leaves out every field that it can while the
/// duplicate remains.
pub fn spellings<'a, P: DeserializeOwned>(
    trial: Trial<'_>,
    patches: &Patches,
    fields: &'a [TopField],
    name: &'static str,
) -> Option<[&'a TopField; 2]> {
    let (mut patches, mut needed) = (patches.clone(), Vec::new());
    for field in fields.iter().rev() {
        let without = patches.with(field.site, Patch::Omit);
        match trial.run::<P>(&without).cause() {
            Some(Cause::Duplicate(still)) if still == name => patches = without,
            // Reading does not get as far as the duplicate without a tag, or a field beside a `flatten`.
            Some(Cause::Missing(missing)) if missing == field.key => {}
            _ => needed.insert(0, field),
        }
    }
    needed.try_into().ok()
}
