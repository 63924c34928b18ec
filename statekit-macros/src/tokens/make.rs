//! Makes single tokens.

use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream};
use syn::Lifetime;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The identifier for a name that has lost its `r#`.
pub fn ident(name: &str, span: Span) -> Ident {
    if KEYWORDS.binary_search(&name).is_ok() { Ident::new_raw(name, span) } else { Ident::new(name, span) }
}

/// A variable that users' code can neither see nor shadow. Hygiene alone would not keep a unit struct of the same
/// name, such as a state's, from turning it into a pattern.
pub fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// The label of the loop that a script runs in.
pub fn script_loop() -> Lifetime {
    Lifetime::new("'script", Span::mixed_site())
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

pub fn group(delimiter: Delimiter, span: Span, inside: TokenStream) -> Group {
    let mut group = Group::new(delimiter, inside);
    group.set_span(span);
    group
}

/// A generated path that errors show as starting at `span`. An editor goes from there to the path's first name, so
/// that should be a keyword.
pub fn starting_at(span: Span, path: TokenStream) -> TokenStream {
    let mut tokens = path.into_iter();
    let first = tokens.next().map(|mut first| {
        first.set_span(first.span().located_at(span));
        first
    });
    first.into_iter().chain(tokens).collect()
}

/// The same path, all of which errors show at `span`.
pub fn shown_at(span: Span, path: &TokenStream) -> TokenStream {
    path.clone().into_iter().map(|token| starting_at(span, token.into())).collect()
}
