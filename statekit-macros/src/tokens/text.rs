use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;

use super::fragments::trees;
use super::tree::Tree;

/// The tokens as text, spaced the same way by every compiler.
pub fn text(tokens: impl ToTokens) -> String {
    let mut out = String::new();
    let mut spaced = false;
    for (at, token) in trees(tokens.into_token_stream()).iter().enumerate() {
        let is_word = matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_));
        if spaced && (is_word || token.is_punct('\'')) {
            out.push(' ');
        }
        match token {
            TokenTree::Ident(_) | TokenTree::Literal(_) => out.push_str(&token.to_string()),
            TokenTree::Punct(punct) if at > 0 && "+*/".contains(punct.as_char()) => {
                out.extend([' ', punct.as_char(), ' ']);
            }
            TokenTree::Punct(punct) => out.push(punct.as_char()),
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Bracket => ('[', ']'),
                    Delimiter::Brace => ('{', '}'),
                    _ => ('(', ')'),
                };
                out.push(open);
                out.push_str(&text(group.stream()));
                out.push(close);
            }
        }
        spaced = is_word || token.is_punct(',') || token.is_punct(';');
    }
    out
}
