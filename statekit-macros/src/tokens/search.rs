//! Searches tokens, and makes changed copies of them, at any depth.

use proc_macro2::{TokenStream, TokenTree};

use super::fragments::trees;
use super::make::group;
use super::tree::Tree;

/// The first token at any depth that passes the test, which gets its neighbours and its place among them.
pub fn find(stream: TokenStream, test: &mut dyn FnMut(&[TokenTree], usize) -> bool) -> Option<TokenTree> {
    let tokens = trees(stream);
    (0..tokens.len()).find_map(|at| {
        if test(&tokens, at) { Some(tokens[at].clone()) } else { find(tokens[at].group()?.stream(), test) }
    })
}

pub fn mentions(stream: TokenStream, word: &str) -> bool {
    find(stream, &mut |tokens, at| tokens[at].is(word)).is_some()
}

/// Puts what `change` gives in the place of the token at that index. `None` if it changes nothing.
pub fn replace(
    stream: TokenStream,
    change: &mut dyn FnMut(&[TokenTree], usize) -> Option<TokenStream>,
) -> Option<TokenStream> {
    let tokens = trees(stream);
    let changes = (0..tokens.len()).map(|at| {
        change(&tokens, at).or_else(|| {
            let old = tokens[at].group()?;
            Some(TokenTree::from(group(old.delimiter(), old.span(), replace(old.stream(), change)?)).into())
        })
    });
    let changes: Vec<_> = changes.collect();
    changes.iter().any(Option::is_some).then(|| {
        changes.into_iter().zip(tokens).map(|(change, token)| change.unwrap_or_else(|| token.into())).collect()
    })
}
