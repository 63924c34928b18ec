//! Where a token is written. Only the compiler knows, so in this crate's own tests nothing is anywhere.

use proc_macro2::{Group, Span};

fn of_compiler(span: Span) -> Option<proc_macro::Span> {
    proc_macro::is_available().then(|| span.unwrap())
}

/// Unlike `file!` and `line!`, this follows a token back through the macros that have carried it.
pub fn file_and_line(span: Span) -> (String, usize) {
    of_compiler(span).map(|span| (span.file(), span.line())).unwrap_or_default()
}

pub fn last_line(brackets: &Group) -> usize {
    of_compiler(brackets.span()).map_or(0, |span| span.end().line())
}

pub fn is_inside(span: Span, brackets: &Group) -> bool {
    let place = |span: proc_macro::Span| (span.file(), span.line(), span.column());
    let spans = of_compiler(span).zip(of_compiler(brackets.span()));
    spans.is_some_and(|(token, whole)| (place(whole.start())..=place(whole.end())).contains(&place(token)))
}
