//! The formats that can be edited.

use super::change::Change;
use super::{json, toml_edits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Toml,
    Json,
}

impl Syntax {
    /// `text` must be well formed.
    pub fn apply(self, text: &str, changes: &[Change<'_>]) -> Result<String, String> {
        let body = text.strip_prefix('\u{feff}').unwrap_or(text);
        let byte_order_mark = &text[..text.len() - body.len()];
        let body = match self {
            Self::Toml => toml_edits::apply(body, changes)?,
            Self::Json => json::apply(body, changes)?,
        };
        Ok(format!("{byte_order_mark}{body}"))
    }
}
