//! Collects mistakes, so that one build reports them all.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Lit, LitStr};

use crate::tokens::{is_inside, replace};

#[derive(Default)]
pub struct Errors {
    reported: TokenStream,
    /// How many more stand in the generated code.
    in_place: usize,
}

impl Errors {
    pub fn at(&mut self, span: Span, message: impl AsRef<str>) {
        self.push(syn::Error::new(span, message.as_ref()));
    }

    pub fn over(&mut self, tokens: impl ToTokens, message: impl AsRef<str>) {
        self.push(syn::Error::new_spanned(tokens, message.as_ref()));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.reported.extend(error.into_compile_error());
    }

    pub fn is_empty(&self) -> bool {
        self.reported.is_empty() && self.in_place == 0
    }

    pub fn append(&mut self, others: Self) {
        self.reported.extend(others.reported);
    }

    /// Adds to the message of each error that lies between these brackets.
    pub fn remark_inside(&mut self, brackets: &Group, remark: &str) {
        let remarked = replace(self.reported.clone(), &mut |tokens, at| {
            let TokenTree::Literal(message) = &tokens[at] else { return None };
            let Lit::Str(message) = Lit::new(message.clone()) else { return None };
            let span = message.span();
            is_inside(span, brackets).then(|| LitStr::new(&(message.value() + remark), span).into_token_stream())
        });
        if let Some(remarked) = remarked {
            self.reported = remarked;
        }
    }

    pub fn count_in_place(&mut self, count: usize) {
        self.in_place += count;
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, out: &mut TokenStream) {
        self.reported.to_tokens(out);
    }
}

/// An error as an expression. It fits any type, so it causes no others, and a `cfg` that removes it silences it.
pub fn in_place(span: Span, message: impl AsRef<str>) -> TokenStream {
    let error = syn::Error::new(span, message.as_ref()).into_compile_error();
    quote!((#error))
}

/// A warning as a block. On stable Rust a macro can warn only by using something deprecated.
pub fn warning(span: Span, message: &str) -> TokenStream {
    let note = format!("{message} (`#[allow(deprecated)]` silences this)");
    let invocation = quote_spanned!(span=> statekit_warning!(););
    quote!({ #[deprecated(note = #note)] macro_rules! statekit_warning { () => {}; } #invocation })
}

/// "did you mean `x`?" if one of the names is close to `wrong`, or else the other advice.
pub fn suggest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    let allowed = wrong.chars().count().div_ceil(3);
    let distances = names.into_iter().filter(|name| *name != wrong).map(|name| (distance(wrong, name), name));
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
    let letters = |word: &str| word.to_lowercase().chars().collect::<Vec<_>>();
    let a = letters(a);
    let b = letters(b);
    let mut rows: Vec<Vec<usize>> = vec![(0..=b.len()).collect()];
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
