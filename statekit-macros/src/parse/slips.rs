//! Finds the framework's attributes where they were forgotten or misspelt.
//!
//! An unknown attribute may be another crate's, and `impl X for Class` may be of a real trait. So it takes evidence
//! that the code could not compile as it stands.

use proc_macro2::{Delimiter, Ident};

use super::Parser;
use super::attributes::split_attributes;
use super::items::next_item;
use super::options::STATE_OPTIONS;
use crate::errors::is_near;
use crate::lists::Listed;
use crate::syntax::{Attribute, Item, Wait};
use crate::tokens::{Name, Token, reread, starts_with};

impl Parser<'_> {
    /// Reports each block of the class that lacks its `#[state]`, and takes it for a state all the same.
    pub(super) fn unmarked_states(&mut self, items: &mut [Item], module: &[Token]) {
        for place in 0..items.len() {
            let Item::Other(written) = &items[place] else { continue };
            let Some((name, misspelt, mended)) = as_state(written, module) else { continue };
            let mut errors = crate::errors::Errors::default();
            let Some(Item::Impl(block)) = Parser { config: self.config, errors: &mut errors }.items(&mended).pop()
            else {
                continue;
            };
            let pattern = block.type_pattern();
            if items.iter().any(|item| matches!(item, Item::Impl(other) if other.type_pattern() == pattern)) {
                match misspelt {
                    Some(attribute) => self.misspelt(&attribute, "state"),
                    None => self.errors.at(name.span(), format!("`{}` is a state; put `#[state]` on it", name.text)),
                }
                self.errors.append(errors);
                items[place] = Item::Impl(block);
            }
        }
    }

    /// Reports state code that lacks its `#[label]`, and adds that.
    pub(super) fn unmarked_label(&mut self, attributes: &mut Vec<Attribute>, name: &Name, body: &[Token]) {
        if attributes.iter().any(|attribute| attribute.name == "label") || self.mend(attributes, "label", &|_| true) {
            return;
        }
        if has_wait_or_jump(body) {
            self.errors.at(name.span(), format!("`{}` is state code; put `#[label]` on it", name.text));
            attributes.push(Attribute { name: "label".to_owned(), inside: Vec::new(), written: Vec::new() });
        }
    }

    /// Reports and corrects a misspelt `#[transition]`.
    pub(super) fn unmarked_condition(&mut self, attributes: &mut [Attribute], returns_option: bool) {
        self.mend(attributes, "transition", &|options| match options {
            [key, equals, _] => key.is("to") && equals.is_punct('='),
            _ => options.is_empty() && returns_option,
        });
    }

    /// Whether there was an attribute with nearly this name and with fitting options.
    fn mend(&mut self, attributes: &mut [Attribute], meant: &str, fits: &dyn Fn(&[Token]) -> bool) -> bool {
        for attribute in attributes {
            if let Some((name, options)) = near(&attribute.inside, meant)
                && fits(options)
            {
                self.misspelt(&name, meant);
                attribute.name = meant.to_owned();
                return true;
            }
        }
        false
    }

    fn misspelt(&mut self, name: &Name, meant: &str) {
        self.errors.at(name.span(), format!("unknown attribute `{}`; did you mean `{meant}`?", name.text));
    }
}

/// The name and the options in an attribute's brackets, if that name is nearly `meant`.
fn near<'a>(inside: &'a [Token], meant: &str) -> Option<(Name, &'a [Token])> {
    let (name, options) = match inside {
        [name] => (name.name()?, &[][..]),
        [name, options] => (name.name()?, options.parens()?),
        _ => return None,
    };
    is_near(&name.text, meant).then_some((name, options))
}

/// For an `impl X for …` that is surely meant as a state: `X`, the misspelt attribute if any, and the item mended.
fn as_state(item: &[Token], module: &[Token]) -> Option<(Name, Option<Name>, Vec<Token>)> {
    let (attributes, rest) = split_attributes(item);
    let [keyword, head @ .., body] = rest else { return None };
    let [name, separator, ..] = super::angle_brackets(head).1 else { return None };
    let name = name.name().filter(|_| keyword.is("impl") && separator.is("for"))?;

    let mut others = attributes.chunks_exact(2).list();
    let place = others.iter().position(|attribute| near(attribute[1].children(), "state").is_some());
    let (misspelt, options) = place.and_then(|place| near(others.remove(place)[1].children(), "state")).unzip();
    let options = options.unwrap_or_default();
    let has_option = options.first().is_some_and(|first| STATE_OPTIONS.iter().any(|(known, _)| first.is(known)));
    if !has_option && !has_members_of_state(body.inside(Delimiter::Brace)?) && !is_named_as_state(module, &name.text) {
        return None;
    }
    let attribute = Ident::new("state", name.span());
    let mended = reread(code!(#others #[#attribute(#options)] #rest));
    Some((name, misspelt, mended))
}

fn has_members_of_state(mut members: &[Token]) -> bool {
    while let Some(member) = next_item(&mut members) {
        let is_wait = member.rest.first().is_some_and(|first| first.is("async")) && has_wait_or_jump(member.rest);
        let is_marked = |name| !super::attributes_named(member.attributes, name).is_empty();
        if !member.visibility.is_empty() || is_marked("transition") || is_marked("label") && is_wait {
            return true;
        }
    }
    false
}

/// Finds `goto(X)`, `extends = X` and the like, where the name of a trait cannot stand.
fn is_named_as_state(tokens: &[Token], name: &str) -> bool {
    let is_value = |rest: &[Token]| rest.first().is_some_and(|first| first.is(name)) && !starts_with(&rest[1..], ":");
    tokens.iter().enumerate().any(|(at, token)| {
        let (rest, arguments) = (&tokens[at + 1..], tokens.get(at + 1).and_then(Token::parens).unwrap_or_default());
        match token.word() {
            Some("goto") => is_value(arguments),
            Some("after") => matches!(arguments, [.., comma, last] if comma.is_punct(',') && last.is(name)),
            Some("extends" | "default" | "to") => starts_with(rest, "=") && is_value(&rest[1..]),
            _ => is_named_as_state(token.children(), name),
        }
    })
}

fn has_wait_or_jump(tokens: &[Token]) -> bool {
    tokens.iter().enumerate().any(|(at, token)| match &tokens[at + 1..] {
        [_, _, keyword, ..] if Wait::of(token).is_some() => keyword.is("await"),
        rest => token.is("jump") && starts_with(rest, "!") || has_wait_or_jump(token.children()),
    })
}
