//! Guesses what a misspelt name should be.

use std::format;
use std::prelude::rust_2024::*;

/// More names than this would bury the rest of a message.
const MAX_LISTED: usize = 40;

/// The known name that is most like `name`, if any is near.
pub fn nearest<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    // The comparison is quadratic in the length.
    let plain = |name: &str| name.chars().take(64).collect::<String>().to_lowercase();
    let typed = plain(name);
    let likeness = |known: &str| {
        let known = plain(known);
        let length = typed.chars().count().max(known.chars().count()).max(1);
        1.0 - strsim::osa_distance(&typed, &known) as f64 / length as f64
    };
    let rated = known.iter().map(|known| (likeness(known.as_ref()), known.as_ref()));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(likeness, _)| *likeness >= 0.5).map(|(_, nearest)| nearest)
}

/// The end of a message about a name that is not among `known`: the nearest one, or else all of them.
pub fn suggest(name: &str, known: &[impl AsRef<str>]) -> String {
    let listed = || Vec::from_iter(known.iter().take(MAX_LISTED).map(|name| format!("`{}`", name.as_ref()))).join(", ");
    match nearest(name, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".into(),
        None if known.len() > MAX_LISTED => format!("expected one of {}, …", listed()),
        None => format!("expected one of {}", listed()),
    }
}
