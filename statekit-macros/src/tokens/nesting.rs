//! Measures the macro's input before anything recurses into it.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use super::tree::Tree;
use crate::limits;

/// Upper bounds on the size of a class, which cost no parsing.
#[derive(Default)]
pub struct Counts {
    /// Blocks of the form `impl Name for`.
    pub states: usize,
    pub waits: usize,
}

/// Fails on input that nests past a limit.
pub fn measure(stream: TokenStream) -> syn::Result<Counts> {
    let mut counts = Counts::default();
    walk(stream, limits::BRACKETS, true, &mut counts)?;
    Ok(counts)
}

/// One type or expression, as far as punctuation shows.
#[derive(Default)]
struct Run {
    tokens: usize,
    operators: usize,
}

/// The body of an ordinary function is not `parsed`, so only its brackets count.
fn walk(stream: TokenStream, room: usize, is_parsed: bool, counts: &mut Counts) -> syn::Result<()> {
    let mut run = Run::default();
    let mut elses = 0;
    let mut in_impl = false;
    let mut in_function = false;
    let mut is_async = false;
    for token in stream {
        run.tokens += 1;
        match &token {
            TokenTree::Group(group) if room == 0 => {
                let depth = limits::BRACKETS;
                let message = format!("brackets nest more than {depth} deep here; move some into a function outside");
                return Err(syn::Error::new(group.span_open(), message));
            }
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                walk(group.stream(), room - 1, is_parsed && (is_async || !in_function), counts)?;
                (run, in_impl, in_function, is_async) = (Run::default(), false, false, false);
            }
            TokenTree::Group(group) => walk(group.stream(), room - 1, is_parsed, counts)?,
            _ if !is_parsed => continue,
            TokenTree::Ident(word) => match word.to_string().as_str() {
                "impl" => in_impl = true,
                "fn" => in_function = true,
                "async" => is_async = true,
                "else" => elses += 1,
                "if" if run.tokens == 1 => elses = 0,
                "for" => counts.states += usize::from(in_impl && !in_function),
                "await" => counts.waits += 1,
                "return" | "break" => run.operators += 1,
                _ => {}
            },
            _ => match token.punct() {
                Some(';') => (run, elses) = (Run::default(), 0),
                Some(',') => run.tokens = 0,
                Some('>') => run.operators = run.operators.saturating_sub(1),
                Some('-') if token.is_joint('-') => run.operators += 2,
                Some('&' | '*' | '-' | '!' | '<') if run.tokens > 1 => run.operators += 1,
                _ => {}
            },
        }
        if token.is_punct(',') && !in_impl && !in_function {
            run.operators = 0;
        }
        if is_parsed && (run.operators > limits::NESTING_OPERATORS || run.tokens.max(elses) > limits::CHAIN) {
            return Err(too_long(token.span()));
        }
    }
    Ok(())
}

fn too_long(span: Span) -> syn::Error {
    syn::Error::new(
        span,
        "this type or expression is too long to parse safely; split it up, or move it out of the class",
    )
}
