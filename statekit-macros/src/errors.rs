//! Collects mistakes, so that one build reports them all.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

use crate::lists::Listed;
use crate::tokens::{Token, stream};

#[derive(Default)]
pub struct Errors(TokenStream);

impl Errors {
    pub fn at(&mut self, span: Span, message: impl AsRef<str>) {
        self.push(syn::Error::new(span, message.as_ref()));
    }

    pub fn over(&mut self, tokens: &[Token], message: impl AsRef<str>) {
        self.push(syn::Error::new_spanned(stream(tokens), message.as_ref()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn append(&mut self, others: Self) {
        self.0.extend(others.0);
    }

    fn push(&mut self, error: syn::Error) {
        self.0.extend(error.into_compile_error());
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, out: &mut TokenStream) {
        self.0.to_tokens(out);
    }
}

/// An error as an expression. It fits any type, so it causes no others, and a `cfg` that removes it silences it.
pub fn in_place(span: Span, message: impl AsRef<str>) -> TokenStream {
    let error = syn::Error::new(span, message.as_ref()).into_compile_error();
    code!((#error))
}

/// "did you mean `x`?" if one of the names is close to `wrong`, or else the other advice.
pub fn suggest(wrong: &str, names: &mut dyn Iterator<Item = &str>, otherwise: &str) -> String {
    let allowed = wrong.chars().count().div_ceil(3);
    let distances = names.filter(|name| *name != wrong).map(|name| (distance(wrong, name), name));
    match distances.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => otherwise.to_owned(),
    }
}

/// Whether `wrong` could be a slip of the finger for `name`.
pub fn is_near(wrong: &str, name: &str) -> bool {
    wrong != name && distance(wrong, name) <= name.len() / 5
}

/// The number of letters to add, drop, change or swap with a neighbour, whatever their case.
fn distance(a: &str, b: &str) -> usize {
    let letters = |word: &str| word.to_lowercase().chars().list();
    let (a, b) = (letters(a), letters(b));
    let mut rows = vec![(0..=b.len()).list()];
    for i in 0..a.len() {
        let mut row = vec![i + 1];
        for j in 0..b.len() {
            let mut best = (rows[i][j] + usize::from(a[i] != b[j])).min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                best = best.min(rows[i - 1][j - 1] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}

/// "`a`, `b` or `c`".
pub fn list(names: &[&str]) -> String {
    match names {
        [only] => format!("`{only}`"),
        [most @ .., last] => format!("`{}` or `{last}`", most.join("`, `")),
        [] => String::new(),
    }
}
