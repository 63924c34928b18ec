use std::fmt::{self, Display};
use std::prelude::rust_2024::*;

/// A change after which some old save would not load exactly. `Display` gives all of it in one line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The name that the class had.
    pub class: String,
    /// Whether such a save would be a mismatch. If not, it would load and be [adjusted](crate::save::Report::adjusted).
    pub is_mismatch: bool,
    /// What would happen.
    pub reason: String,
    /// What to write so that it does not.
    pub mend: String,
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { class, is_mismatch, reason, mend } = self;
        write!(f, "{} in `{class}`: {reason}; {mend}", if *is_mismatch { "mismatch" } else { "adjusted" })
    }
}

/// Gathers the changes of one class, each once.
pub struct Findings<'a> {
    pub class: &'a str,
    pub changes: &'a mut Vec<Change>,
}

impl Findings<'_> {
    pub fn mismatch(&mut self, reason: impl Display, mend: impl Display) {
        self.add(true, reason, mend);
    }

    pub fn adjusted(&mut self, reason: impl Display, mend: impl Display) {
        self.add(false, reason, mend);
    }

    pub fn add(&mut self, is_mismatch: bool, reason: impl Display, mend: impl Display) {
        let change =
            Change { class: self.class.into(), is_mismatch, reason: reason.to_string(), mend: mend.to_string() };
        if !self.changes.contains(&change) {
            self.changes.push(change);
        }
    }
}
