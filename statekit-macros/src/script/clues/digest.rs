//! Hashes of code, to which formatting and the names of loop variables make no difference.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;

use crate::syntax::without_paths;
use crate::tokens::{Tree, is_member, name_of, trees};

pub type Digest = u64;

/// rustfmt adds and removes these, as it does brackets.
const LAYOUT: &str = ",;|";

/// Depends on the order of the parts. Each step is SplitMix64's.
pub fn joined(parts: impl IntoIterator<Item = u64>) -> Digest {
    parts.into_iter().fold(0, |digest: u64, part| {
        let mixed = (digest ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    })
}

/// FNV-1a.
pub fn of_word(word: &str) -> Digest {
    word.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// `variables` are those of the `for` loops around the code, from the outside in.
pub fn of_code(code: impl ToTokens, variables: &[String]) -> Digest {
    let mut words = Vec::new();
    gather(code.into_token_stream(), variables, &mut words);
    joined(words)
}

/// One byte, which tells a format that cannot describe its values that a local has another type.
pub fn of_type(ty: &Type) -> u8 {
    (of_code(without_paths(ty), &[]) >> 56) as u8
}

fn gather(code: TokenStream, variables: &[String], words: &mut Vec<Digest>) {
    let tokens = trees(code);
    let mut in_attribute = false;
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(_) if in_attribute => {}
            TokenTree::Group(group) => gather(group.stream(), variables, words),
            TokenTree::Punct(punct) if punct.as_char() == '#' || LAYOUT.contains(punct.as_char()) => {}
            TokenTree::Punct(punct) => words.push(punct.as_char().into()),
            TokenTree::Ident(name) => {
                let name = name_of(name);
                let depth = variables.iter().rposition(|it| *it == name).filter(|_| !is_member(&tokens[..at]));
                words.push(depth.map_or_else(|| of_word(&name), |depth| depth as u64));
            }
            TokenTree::Literal(literal) => words.push(of_word(&without_variables(literal.to_string(), variables))),
        }
        in_attribute = token.is_punct('#');
    }
}

/// A format string can name a variable too.
fn without_variables(literal: String, variables: &[String]) -> String {
    variables.iter().enumerate().rev().fold(literal, |literal, (depth, name)| {
        ['}', ':']
            .iter()
            .fold(literal, |text, end| text.replace(&format!("{{{name}{end}"), &format!("{{#{depth}{end}")))
    })
}
