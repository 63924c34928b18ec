//! `code!`, which is written like `quote!` and is far cheaper to compile.
//!
//! `quote!` turns each token into a call, and those calls were a third of this crate's build time, which every user
//! waits for. Here a template stays a string until the macro runs. What repeats must be a `Vec` or a slice; outside a
//! repetition, one of those gives all its items.

mod part;
mod pieces;

use proc_macro2::{Ident, Punct, Span, TokenStream, TokenTree};
use quote::TokenStreamExt;

pub use self::part::Part;
use self::pieces::{Piece, Pieces};
use crate::tokens::group;

macro_rules! code {
    ($($token:tt)*) => { code_at!(proc_macro2::Span::call_site()=> $($token)*) };
}

/// The same, with a span for the template's own tokens.
macro_rules! code_at {
    ($span:expr=> $($token:tt)*) => {{
        let values = &$crate::template::Values::Empty;
        gather_values!(values (_ $($token)*) ($($token)* _));
        $crate::template::fill(stringify!($($token)*), values, $span)
    }};
}

/// Takes the tokens twice, shifted by one, so as to see each with the one before it.
macro_rules! gather_values {
    ($values:ident ($($before:tt)*) ($($token:tt)*)) => { $(gather_value!($values $before $token);)* };
}

macro_rules! gather_value {
    ($values:ident # $name:ident) => { let $values = &$crate::template::Values::After($values, &$name); };
    ($values:ident $before:tt ($($token:tt)*)) => { gather_values!($values (_ $($token)*) ($($token)* _)); };
    ($values:ident $before:tt [$($token:tt)*]) => { gather_values!($values (_ $($token)*) ($($token)* _)); };
    ($values:ident $before:tt {$($token:tt)*}) => { gather_values!($values (_ $($token)*) ($($token)* _)); };
    ($values:ident $before:tt $token:tt) => {};
}

/// What each `#name` stands for. Unlike a `Vec`, a chain of references takes no calls to build.
pub enum Values<'a> {
    Empty,
    After(&'a Values<'a>, &'a dyn Part),
}

pub fn fill(template: &str, mut values: &Values, span: Span) -> TokenStream {
    let (mut stack, mut out) = (Vec::new(), TokenStream::new());
    while let Values::After(earlier, value) = values {
        stack.push(*value);
        values = earlier;
    }
    write_group(&mut Pieces::new(template), &mut stack, span, &mut out);
    out
}

/// Writes up to the next closing bracket. The next value is the last of `values`.
fn write_group(pieces: &mut Pieces, values: &mut Vec<&dyn Part>, span: Span, out: &mut TokenStream) {
    loop {
        let mut token = match pieces.take() {
            Piece::Word(word) => TokenTree::Ident(Ident::new(word, span)),
            Piece::Punct(punct, spacing) => TokenTree::Punct(Punct::new(punct, spacing)),
            Piece::Literal(text) => TokenTree::Literal(text.parse().expect("a template's literals are plain")),
            Piece::Open(delimiter) => {
                let mut inside = TokenStream::new();
                write_group(pieces, values, span, &mut inside);
                TokenTree::Group(group(delimiter, span, inside))
            }
            Piece::Close => return,
            Piece::Value => {
                values.pop().expect("each `#name` has a value").write(out);
                continue;
            }
            Piece::Repetition => {
                write_repetition(pieces, values, span, out);
                continue;
            }
        };
        token.set_span(span);
        out.append(token);
    }
}

fn write_repetition(pieces: &mut Pieces, values: &mut Vec<&dyn Part>, span: Span, out: &mut TokenStream) {
    let body = pieces.clone();
    let inside = values.split_off(values.len() - pieces.skip_group());
    let separator = pieces.separator();
    for place in 0..inside.iter().find_map(|value| value.length()).unwrap_or(0) {
        if place > 0 {
            write_group(&mut separator.clone(), values, span, out);
        }
        for &value in &inside {
            values.push(value.item(place).unwrap_or(value));
        }
        write_group(&mut body.clone(), values, span, out);
    }
}
