//! Questions about a token and its neighbours.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenTree};

pub trait Tree {
    fn ident(&self) -> Option<&Ident>;
    fn punct(&self) -> Option<char>;
    fn group(&self) -> Option<&Group>;
    /// Whether it is this character and the next one follows with no space, as the first `:` of `::` does.
    fn is_joint(&self, character: char) -> bool;

    fn is(&self, word: &str) -> bool {
        self.ident().is_some_and(|ident| ident == word)
    }

    fn is_any(&self, words: &[&str]) -> bool {
        self.ident().is_some_and(|ident| words.contains(&ident.to_string().as_str()))
    }

    fn is_punct(&self, character: char) -> bool {
        self.punct() == Some(character)
    }

    fn parentheses(&self) -> Option<&Group> {
        self.group().filter(|group| group.delimiter() == Delimiter::Parenthesis)
    }

    fn braces(&self) -> Option<&Group> {
        self.group().filter(|group| group.delimiter() == Delimiter::Brace)
    }
}

impl Tree for TokenTree {
    fn ident(&self) -> Option<&Ident> {
        if let Self::Ident(ident) = self { Some(ident) } else { None }
    }

    fn punct(&self) -> Option<char> {
        if let Self::Punct(punct) = self { Some(punct.as_char()) } else { None }
    }

    fn group(&self) -> Option<&Group> {
        if let Self::Group(group) = self { Some(group) } else { None }
    }

    fn is_joint(&self, character: char) -> bool {
        matches!(self, Self::Punct(punct) if punct.as_char() == character && punct.spacing() == Spacing::Joint)
    }
}

/// An identifier's text, with no `r#`.
pub fn name_of(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

/// Whether `tokens` begins with these punctuation characters.
pub fn starts_with(tokens: &[TokenTree], characters: &str) -> bool {
    tokens.len() >= characters.len() && characters.chars().zip(tokens).all(|(it, token)| token.is_punct(it))
}

/// Whether the token at `at` is a colon that is no part of `::`.
pub fn is_lone_colon(tokens: &[TokenTree], at: usize) -> bool {
    let opens_path = |at: usize| tokens[at].is_joint(':') && starts_with(&tokens[at + 1..], ":");
    starts_with(tokens.get(at..).unwrap_or_default(), ":") && !opens_path(at) && !(at > 0 && opens_path(at - 1))
}

/// Whether the word after `before` is a field, a method, part of a path, a lifetime or a macro's variable.
pub fn is_member(before: &[TokenTree]) -> bool {
    match before {
        [.., first, last] if first.is_joint('.') && last.is_punct('.') => false,
        [.., last] if last.is_punct(':') => !is_lone_colon(before, before.len() - 1),
        [.., last] => matches!(last.punct(), Some('.' | '\'' | '$')),
        [] => false,
    }
}
