//! Gathers a table's mistakes into one message.

use std::fmt::{self, Display};
use std::format;
use std::prelude::rust_2024::*;

pub struct Mistakes {
    class: &'static str,
    lines: Vec<String>,
}

impl Mistakes {
    pub fn new(class: &'static str) -> Self {
        Self { class, lines: Vec::new() }
    }

    pub fn line(&self, object: Option<&str>, mistake: impl Display) -> String {
        match object {
            None => format!("{mistake} (in the table of `{}`)", self.class),
            Some(id) => format!("{mistake} (for the object `{id}` in the table of `{}`)", self.class),
        }
    }

    pub fn add(&mut self, object: Option<&str>, mistake: impl Display) {
        self.lines.push(self.line(object, mistake));
    }

    pub fn count(&self) -> usize {
        self.lines.len()
    }
}

impl Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}
