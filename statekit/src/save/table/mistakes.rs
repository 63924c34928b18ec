//! Gathers a table's mistakes into one message.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::format;
use std::prelude::rust_2024::*;

use super::read::mend::Finding;
use super::suggest::{nearest, suggest};

/// How many names a load compares with misspelt ones, so that a huge table that is all wrong is refused quickly.
const MAX_COMPARISONS: usize = 50_000;

pub struct Mistakes {
    class: &'static str,
    lines: Vec<String>,
    /// The object, the entry or state, and the rest of each finding that has been reported.
    findings: HashSet<(Option<String>, String, Vec<String>, String)>,
    comparisons: usize,
}

/// An entry, or the value that a state has: the object that it is for, and the name of the state.
pub type Whose<'a> = (Option<&'a str>, &'a str);

impl Mistakes {
    pub fn new(class: &'static str) -> Self {
        Self { class, lines: Vec::new(), findings: HashSet::new(), comparisons: 0 }
    }

    pub fn add(&mut self, object: Option<&str>, mistake: impl Display) {
        self.lines.push(match object {
            None => format!("{mistake} (in the table of `{}`)", self.class),
            Some(id) => format!("{mistake} (for the object `{id}` in the table of `{}`)", self.class),
        });
    }

    /// One that several states inherit from an entry is reported for the first, and not again for objects.
    pub fn add_finding(&mut self, (object, state): Whose<'_>, entry: Option<Whose<'_>>, finding: Finding) {
        let Finding { reason, path, .. } = finding;
        let source = entry.map_or_else(|| state.into(), |entry| format!("{entry:?}"));
        let identity = |object: Option<&str>| (object.map(String::from), source.clone(), path.clone(), reason.clone());
        if self.findings.contains(&identity(None)) || !self.findings.insert(identity(object)) {
            return;
        }
        let origin = match entry {
            Some((None, name)) if object.is_some() => format!(" (from the class's `{name}`)"),
            Some((_, name)) if name != state => format!(" (from `{name}`)"),
            _ => String::new(),
        };
        match path.join(".").replace(".[", "[") {
            path if path.is_empty() => self.add(object, format_args!("in the state `{state}`: {reason}{origin}")),
            path => self.add(object, format_args!("in the field `{path}` of the state `{state}`{origin}: {reason}")),
        }
    }

    /// What is to follow the news that a name is not known, and the name that was likely meant.
    pub fn advice<'a>(&mut self, name: &str, known: &'a [impl AsRef<str>]) -> (String, Option<&'a str>) {
        self.comparisons += known.len();
        match self.comparisons {
            ..MAX_COMPARISONS => (format!("; {}", suggest(name, known)), nearest(name, known)),
            _ => (String::new(), None),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

impl Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}
