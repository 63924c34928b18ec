//! Makes a script parse while a line of it is being typed.
//!
//! To complete a name, an editor expands the class twice, with and without a word at the cursor, and needs both
//! expansions to be the same up to there. So `self.` and `self.word` must both compile as a statement.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;

use crate::tokens::{Tree, group, starts_with, trees};

/// No member has such a name, so after a dot it starts the next line.
const STARTS: &[&str] = &["self", "super", "let", "if", "match", "loop", "while", "for", "return", "break", "continue"];

/// They go on with the expression before them.
const JOINS: &[&str] = &["as", "else", "in"];

/// Ends each member access that lacks its name or its `;`, and puts the error after it.
pub fn finished(code: TokenStream, error: &TokenStream) -> TokenStream {
    let tokens = trees(code);
    let mut out = TokenStream::new();
    let is_dot = |at: usize| {
        tokens[at].is_punct('.') && !starts_with(&tokens[at + 1..], ".") && !(at > 0 && tokens[at - 1].is_punct('.'))
    };
    for (at, token) in tokens.iter().enumerate() {
        out.extend([match token.group() {
            Some(old) => group(old.delimiter(), old.span(), finished(old.stream(), error)).into(),
            None => token.clone(),
        }]);
        let next = tokens.get(at + 1);
        let lacks_name = is_dot(at) && next.is_none_or(|next| next.is_punct(';') || next.is_any(STARTS));
        let is_name = at > 0 && is_dot(at - 1) && token.ident().is_some() && !token.is_any(STARTS);
        let lacks_end = is_name && next.is_some_and(|next| next.ident().is_some() && !next.is_any(JOINS));
        if lacks_name {
            out.extend([TokenTree::from(Ident::new("unfinished", Span::call_site()))]);
        }
        if lacks_name || lacks_end {
            out.extend(quote!(; #error;));
        }
    }
    out
}
