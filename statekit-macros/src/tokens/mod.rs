//! A token tree that is read from the compiler once, and is then searched as plain slices.

mod edit;
mod split;

use std::rc::Rc;

use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;

pub use edit::{renamed, replace, text, with_unit_for, without_lifetimes, without_paths};
pub use split::{block_after_head, find_outside_angles, split_commas, split_expressions};

use crate::limits;

#[derive(Clone)]
pub enum Token {
    Ident(Ident, Rc<str>),
    Punct(Punct),
    Literal(Literal),
    Group(Rc<Tree>),
}

pub struct Tree {
    /// Emitted as it came unless something inside is rewritten, so that it keeps all that the compiler knows of it.
    group: Group,
    pub delimiter: Delimiter,
    pub tokens: Vec<Token>,
}

/// Fails on brackets nested past the limit, which is what keeps every recursive walk off the end of the stack.
pub fn read(stream: TokenStream) -> syn::Result<Vec<Token>> {
    read_at(stream, limits::BRACKETS)
}

fn read_at(stream: TokenStream, room: usize) -> syn::Result<Vec<Token>> {
    let mut tokens = Vec::new();
    for tree in stream {
        match tree {
            TokenTree::Ident(ident) => tokens.push(ident.into()),
            TokenTree::Punct(punct) => tokens.push(Token::Punct(punct)),
            TokenTree::Literal(literal) => tokens.push(Token::Literal(literal)),
            TokenTree::Group(group) if room == 0 => {
                let depth = limits::BRACKETS;
                let message = format!("brackets nest more than {depth} deep here; move some into a function outside");
                return Err(syn::Error::new(group.span_open(), message));
            }
            TokenTree::Group(group) => {
                let inner = read_at(group.stream(), room - 1)?;
                match group.delimiter() {
                    // The invisible group around a `macro_rules!` fragment is lost when its neighbours are rebuilt.
                    Delimiter::None if split::needs_parentheses(&inner) => {
                        tokens.push(Token::group(Delimiter::Parenthesis, Span::call_site(), inner));
                    }
                    Delimiter::None => tokens.extend(inner),
                    delimiter => tokens.push(Token::Group(Rc::new(Tree { group, delimiter, tokens: inner }))),
                }
            }
        }
    }
    Ok(tokens)
}

/// Reads tokens that the macro itself has put together from ones that were read before.
pub fn reread(stream: TokenStream) -> Vec<Token> {
    read_at(stream, 2 * limits::BRACKETS).unwrap_or_default()
}

impl From<Ident> for Token {
    fn from(ident: Ident) -> Self {
        let text = ident.to_string().into();
        Self::Ident(ident, text)
    }
}

impl Token {
    pub fn group(delimiter: Delimiter, span: Span, tokens: Vec<Token>) -> Self {
        Self::Group(Rc::new(Tree { group: group(delimiter, span, stream(&tokens)), delimiter, tokens }))
    }

    /// An identifier or keyword as it is written.
    pub fn word(&self) -> Option<&str> {
        if let Self::Ident(_, text) = self { Some(text) } else { None }
    }

    pub fn name(&self) -> Option<Name> {
        let Self::Ident(ident, text) = self else { return None };
        (!is_keyword(text)).then(|| Name { ident: ident.clone(), text: unraw(text).to_owned() })
    }

    pub fn is(&self, word: &str) -> bool {
        self.word() == Some(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|word| words.contains(&word))
    }

    pub fn punct(&self) -> Option<char> {
        if let Self::Punct(punct) = self { Some(punct.as_char()) } else { None }
    }

    pub fn is_punct(&self, punct: char) -> bool {
        self.punct() == Some(punct)
    }

    /// Whether it is this character and the next one follows with no space, as the first `:` of `::` does.
    pub fn is_joint(&self, character: char) -> bool {
        matches!(self, Self::Punct(punct) if punct.as_char() == character && punct.spacing() == Spacing::Joint)
    }

    pub fn inside(&self, delimiter: Delimiter) -> Option<&[Token]> {
        match self {
            Self::Group(tree) if tree.delimiter == delimiter => Some(&tree.tokens),
            _ => None,
        }
    }

    pub fn parens(&self) -> Option<&[Token]> {
        self.inside(Delimiter::Parenthesis)
    }

    pub fn braces(&self) -> Option<&[Token]> {
        self.inside(Delimiter::Brace)
    }

    /// What is inside a group of any kind.
    pub fn children(&self) -> &[Token] {
        if let Self::Group(tree) = self { &tree.tokens } else { &[] }
    }

    pub fn string(&self) -> Option<String> {
        let Self::Literal(literal) = self else { return None };
        if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) { Some(text.value()) } else { None }
    }

    /// A place for generated tokens to be shown at. An editor takes them for whatever name their span covers, so for a
    /// group this is its opening bracket alone, and a name has none.
    pub fn nameless_span(&self) -> Option<Span> {
        match self {
            Self::Group(tree) => Some(tree.group.span_open()),
            Self::Punct(punct) => Some(punct.span()),
            Self::Ident(..) | Self::Literal(_) => None,
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Ident(ident, _) => ident.span(),
            Self::Punct(punct) => punct.span(),
            Self::Literal(literal) => literal.span(),
            Self::Group(tree) => tree.group.span(),
        }
    }
}

impl ToTokens for Token {
    fn to_tokens(&self, out: &mut TokenStream) {
        match self {
            Self::Ident(ident, _) => ident.to_tokens(out),
            Self::Punct(punct) => punct.to_tokens(out),
            Self::Literal(literal) => literal.to_tokens(out),
            Self::Group(tree) => tree.group.to_tokens(out),
        }
    }
}

/// An identifier that the user wrote. `text` has no `r#`.
#[derive(Clone)]
pub struct Name {
    pub ident: Ident,
    pub text: String,
}

impl Name {
    pub fn span(&self) -> Span {
        self.ident.span()
    }
}

impl ToTokens for Name {
    fn to_tokens(&self, out: &mut TokenStream) {
        self.ident.to_tokens(out);
    }
}

pub fn unraw(word: &str) -> &str {
    word.strip_prefix("r#").unwrap_or(word)
}

#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "_" | "Self" | "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const" | "continue"
            | "crate" | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for" | "if" | "impl"
            | "in" | "let" | "loop" | "macro" | "match" | "mod" | "move" | "mut" | "override" | "priv" | "pub" | "ref"
            | "return" | "self" | "static" | "struct" | "super" | "trait" | "true" | "try" | "type" | "typeof"
            | "unsafe" | "unsized" | "use" | "virtual" | "where" | "while" | "yield"
    )
}

/// The identifier for the text of a [`Name`].
pub fn ident(name: &str, span: Span) -> Ident {
    if is_keyword(name) || name == "gen" { Ident::new_raw(name, span) } else { Ident::new(name, span) }
}

pub fn group(delimiter: Delimiter, span: Span, inside: TokenStream) -> Group {
    let mut group = Group::new(delimiter, inside);
    group.set_span(span);
    group
}

pub fn stream(tokens: &[Token]) -> TokenStream {
    let mut out = TokenStream::new();
    for token in tokens {
        token.to_tokens(&mut out);
    }
    out
}

pub fn span_of(tokens: &[Token]) -> Span {
    tokens.first().map_or_else(Span::call_site, Token::span)
}

/// Whether `tokens` begins with these punctuation characters.
pub fn starts_with(tokens: &[Token], puncts: &str) -> bool {
    tokens.len() >= puncts.len() && puncts.chars().zip(tokens).all(|(punct, token)| token.is_punct(punct))
}

/// Whether the token at `at` is a colon that is no part of `::`.
pub fn is_lone_colon(tokens: &[Token], at: usize) -> bool {
    let opens_path = |at: usize| tokens[at].is_joint(':') && starts_with(&tokens[at + 1..], ":");
    starts_with(tokens.get(at..).unwrap_or_default(), ":") && !opens_path(at) && !(at > 0 && opens_path(at - 1))
}

/// The first token at any depth that passes the test.
pub fn find<'a>(tokens: &'a [Token], test: &dyn Fn(&Token) -> bool) -> Option<&'a Token> {
    tokens.iter().find_map(|token| if test(token) { Some(token) } else { find(token.children(), test) })
}

pub fn contains(tokens: &[Token], test: &dyn Fn(&Token) -> bool) -> bool {
    find(tokens, test).is_some()
}

/// Whether the identifier, or the lifetime if `name` starts with `'`, stands anywhere in `tokens`.
pub fn mentions(tokens: &[Token], name: &str) -> bool {
    let word = name.trim_start_matches('\'');
    tokens.iter().enumerate().any(|(at, token)| {
        let is_lifetime = at > 0 && tokens[at - 1].is_punct('\'');
        token.is(word) && is_lifetime == (word != name) || mentions(token.children(), name)
    })
}
