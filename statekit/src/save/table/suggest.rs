//! Guesses what a misspelt name should be.

use std::format;
use std::prelude::rust_2024::*;

use crate::meta::catalog::Names;

/// The known name that is most like `name`, if any is near.
pub fn nearest(name: &str, known: &[&'static str]) -> Option<&'static str> {
    let typed = name.to_lowercase();
    let likeness = |known: &str| strsim::normalized_damerau_levenshtein(&typed, &known.to_lowercase());
    let (likeness, nearest) = known.iter().map(|known| (likeness(known), *known)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= 0.5).then_some(nearest)
}

/// The end of a message about a name that is not among `known`: the nearest one, or else all of them.
pub fn suggest(name: &str, known: &[&'static str]) -> String {
    match nearest(name, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("expected one of {}", Names(known.iter().copied())),
    }
}
