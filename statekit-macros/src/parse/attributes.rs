//! Reads attributes, and applies the `cfg` and `cfg_attr` among them.

use proc_macro2::Delimiter;

use super::Parser;
use crate::syntax::{Attribute, Tokens};
use crate::tokens::{Token, split_expressions, text};

/// Which `cfg` predicates hold. A macro cannot tell, so a first pass gathers them for the compiler to answer.
#[derive(Default)]
pub struct Config {
    /// The text of each predicate that holds, once that is known.
    pub holding: Option<Vec<String>>,
    pub asked: Vec<(String, Tokens)>,
}

impl Config {
    /// Until the answers are known everything holds, so that nested predicates are found too.
    fn holds(&mut self, predicate: &[Token]) -> bool {
        let text = text(predicate);
        if let Some(holding) = &self.holding {
            return holding.contains(&text);
        }
        if !self.asked.iter().any(|(asked, _)| *asked == text) {
            self.asked.push((text, predicate.to_vec()));
        }
        true
    }
}

/// The outer attributes that `tokens` starts with, and the rest.
pub fn split_attributes(tokens: &[Token]) -> (&[Token], &[Token]) {
    let is_attribute = |pair: &&[Token]| pair[0].is_punct('#') && pair[1].inside(Delimiter::Bracket).is_some();
    tokens.split_at(2 * tokens.chunks_exact(2).take_while(is_attribute).count())
}

impl Parser<'_> {
    /// `None` if a `cfg` removes what they are on.
    pub(super) fn attributes(&mut self, written: &[Token]) -> Option<Vec<Attribute>> {
        let mut attributes = Vec::new();
        let kept = written.chunks_exact(2).all(|pair| self.attribute(&pair[0], &pair[1], &mut attributes));
        kept.then_some(attributes)
    }

    fn attribute(&mut self, pound: &Token, brackets: &Token, attributes: &mut Vec<Attribute>) -> bool {
        let inside = brackets.children();
        let path = inside.iter().take_while(|token| token.word().is_some() || token.is_punct(':'));
        let name = path.last().and_then(Token::word).unwrap_or_default();
        let arguments = split_expressions(inside.last().and_then(Token::parens).unwrap_or_default());
        match (name, arguments.as_slice()) {
            ("cfg", [predicate]) => self.config.holds(predicate),
            ("cfg_attr", [predicate, conditional @ ..]) => {
                !self.config.holds(predicate)
                    || conditional.iter().all(|inside| {
                        let brackets = Token::group(Delimiter::Bracket, brackets.span(), inside.to_vec());
                        self.attribute(pound, &brackets, attributes)
                    })
            }
            _ => {
                let written = vec![pound.clone(), brackets.clone()];
                attributes.push(Attribute { name: name.to_owned(), inside: inside.to_vec(), written });
                true
            }
        }
    }

    /// Removes the framework's attribute with this name.
    pub(super) fn take(&mut self, attributes: &mut Vec<Attribute>, name: &str) -> Option<Attribute> {
        let mut found = attributes.extract_if(.., |attribute| attribute.name == name);
        let first = found.next();
        for repeated in found {
            self.errors.over(&repeated.written, format!("`#[{name}]` is given twice; keep one"));
        }
        first
    }
}
