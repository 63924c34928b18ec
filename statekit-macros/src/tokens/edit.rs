//! Makes changed copies of tokens.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Token, is_lone_colon, starts_with};

type Change<'a> = dyn FnMut(&[Token], usize) -> Option<Vec<Token>> + 'a;

/// Copies `tokens`, and at any depth puts what `change` gives in the place of the token at that index.
pub fn replace(tokens: &[Token], change: &mut Change) -> Vec<Token> {
    let mut out = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match (change(tokens, at), token) {
            (Some(changed), _) => out.extend(changed),
            (None, Token::Group(tree)) => {
                out.push(Token::group(tree.delimiter, token.span(), replace(&tree.tokens, change)));
            }
            (None, _) => out.push(token.clone()),
        }
    }
    out
}

/// Each change is the old name and the new one of a type, constant or lifetime.
pub fn renamed(tokens: &[Token], changes: &[(String, String)]) -> Vec<Token> {
    replace(tokens, &mut |tokens, at| {
        let quote = if at > 0 && tokens[at - 1].is_punct('\'') { "'" } else { "" };
        let word = tokens[at].word()?;
        let (_, new) = changes.iter().find(|(old, _)| old.strip_prefix(quote) == Some(word))?;
        let new: TokenStream = new.trim_start_matches('\'').parse().ok()?;
        let TokenTree::Ident(mut new) = new.into_iter().next()? else { return None };
        new.set_span(tokens[at].span());
        Some(vec![new.into()])
    })
}

/// The tokens with `()` in the place of a type parameter.
pub fn with_unit_for(tokens: &[Token], param: &str) -> Vec<Token> {
    let unit = |token: &Token| vec![Token::group(Delimiter::Parenthesis, token.span(), Vec::new())];
    replace(tokens, &mut |tokens, at| tokens[at].is(param).then(|| unit(&tokens[at])))
}

/// `a::b::C<d::E>` as `C<E>`.
pub fn without_paths(tokens: &[Token]) -> Vec<Token> {
    replace(tokens, &mut |tokens, at| {
        let is_prefix = tokens[at].word().is_some() && starts_with(&tokens[at + 1..], "::") && !tokens[at].is("mut");
        (is_prefix || tokens[at].is_punct(':') && !is_lone_colon(tokens, at)).then(Vec::new)
    })
}

/// `&'a C<'b, T>` as `&C<,T>`: fit for comparing, not for compiling.
pub fn without_lifetimes(tokens: &[Token]) -> Vec<Token> {
    replace(tokens, &mut |tokens, at| {
        (tokens[at].is_punct('\'') || at > 0 && tokens[at - 1].is_punct('\'')).then(Vec::new)
    })
}

/// The tokens as text, spaced the same way by every compiler.
pub fn text(tokens: &[Token]) -> String {
    let mut out = String::new();
    let mut spaced = false;
    for (at, token) in tokens.iter().enumerate() {
        let is_word = matches!(token, Token::Ident(..) | Token::Literal(_));
        if spaced && (is_word || token.is_punct('\'')) {
            out.push(' ');
        }
        match token {
            Token::Ident(_, word) => out.push_str(word),
            Token::Literal(literal) => out.push_str(&literal.to_string()),
            Token::Punct(punct) if at > 0 && "+*/".contains(punct.as_char()) => {
                out.extend([' ', punct.as_char(), ' ']);
            }
            Token::Punct(punct) => out.push(punct.as_char()),
            Token::Group(tree) => {
                let (open, close) = match tree.delimiter {
                    Delimiter::Bracket => ('[', ']'),
                    Delimiter::Brace => ('{', '}'),
                    _ => ('(', ')'),
                };
                out.push(open);
                out.push_str(&text(&tree.tokens));
                out.push(close);
            }
        }
        spaced = is_word || token.is_punct(',') || token.is_punct(';');
    }
    out
}
