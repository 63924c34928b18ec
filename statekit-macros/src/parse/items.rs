use super::attributes::split_attributes;
use super::generics::{angle_brackets, generics, named_lifetimes, split_where};
use super::{Parser, options, split_inner_attributes};
use crate::syntax::{Impl, Item, TypeItem};
use crate::tokens::{Token, find_outside_angles};

/// Starts the names given to the elided lifetimes of a block's type.
pub const ELIDED: &str = "elided_";

/// An item cut into its attributes, its visibility and the rest.
pub struct Parts<'a> {
    pub written: &'a [Token],
    pub attributes: &'a [Token],
    pub visibility: &'a [Token],
    pub rest: &'a [Token],
}

pub fn split_visibility(tokens: &[Token]) -> (&[Token], &[Token]) {
    // In a tuple struct, other parentheses after `pub` are the field's type.
    let is_scope = |token: &Token| match token.parens() {
        Some([only]) => only.is_any(&["crate", "self", "super"]),
        Some([first, ..]) => first.is("in"),
        _ => false,
    };
    tokens.split_at(match tokens {
        [keyword, scope, ..] if keyword.is("pub") && is_scope(scope) => 2,
        [keyword, ..] if keyword.is("pub") => 1,
        _ => 0,
    })
}

/// Takes the first item off `tokens`.
pub fn next_item<'a>(tokens: &mut &'a [Token]) -> Option<Parts<'a>> {
    let all = *tokens;
    all.first()?;
    let (attributes, rest) = split_attributes(all);
    let (visibility, rest) = split_visibility(rest);
    let ends_in_semicolon = match rest {
        [keyword, next, ..] if keyword.is("const") => !next.is_any(&["fn", "unsafe", "async", "extern"]),
        [keyword, ..] => keyword.is_any(&["use", "static", "type"]),
        [] => false,
    };
    let last = if ends_in_semicolon {
        rest.iter().position(|token| token.is_punct(';'))
    } else {
        find_outside_angles(rest, &|at| rest[at].is_punct(';') || rest[at].braces().is_some())
    };
    let rest = &rest[..last.map_or(rest.len(), |last| last + 1)];
    let written;
    (written, *tokens) = all.split_at(attributes.len() + visibility.len() + rest.len());
    Some(Parts { written, attributes, visibility, rest })
}

impl Parser<'_> {
    pub(super) fn items(&mut self, mut tokens: &[Token]) -> Vec<Item> {
        let mut items = Vec::new();
        while let Some(parts) = next_item(&mut tokens) {
            items.extend(match parts.rest {
                [keyword, head @ .., body] if keyword.is("impl") && body.braces().is_some() => {
                    self.impl_item(&parts, head, body)
                }
                [keyword, name, rest @ ..] if keyword.is_any(&["struct", "enum"]) => self.type_item(&parts, name, rest),
                _ => Some(self.other_item(&parts)),
            });
        }
        items
    }

    fn other_item(&mut self, parts: &Parts) -> Item {
        let mut kept = self.without_state_attribute(parts.attributes);
        kept.extend_from_slice(&parts.written[parts.attributes.len()..]);
        Item::Other(kept)
    }

    fn without_state_attribute(&mut self, attributes: &[Token]) -> Vec<Token> {
        let mut kept = Vec::new();
        for attribute in attributes.chunks_exact(2) {
            if attribute[1].children().first().is_some_and(|name| name.is("state")) {
                self.errors.over(attribute, "`#[state]` goes on a block of the form `impl StateName for Class`");
            } else {
                kept.extend_from_slice(attribute);
            }
        }
        kept
    }

    fn type_item(&mut self, parts: &Parts, name: &Token, rest: &[Token]) -> Option<Item> {
        let Some(name) = name.name() else { return Some(self.other_item(parts)) };
        // The compiler applies the attributes itself; only whether the item exists matters here.
        for attribute in parts.attributes.chunks_exact(2) {
            if crate::tokens::mentions(attribute, "cfg") {
                self.attributes(attribute)?;
            }
        }
        let (brackets, rest) = angle_brackets(rest);
        let where_clause = split_where(&rest[..rest.len().saturating_sub(1)]).1;
        Some(Item::Type(TypeItem {
            attributes: self.without_state_attribute(parts.attributes),
            visibility: parts.visibility.to_vec(),
            name,
            generics: generics(brackets, where_clause),
            rest: parts.rest.to_vec(),
        }))
    }

    fn impl_item(&mut self, parts: &Parts, head: &[Token], body: &Token) -> Option<Item> {
        let (brackets, head) = angle_brackets(head);
        let (head, where_clause) = split_where(head);
        let (trait_name, self_type) = match find_outside_angles(head, &|at| head[at].is("for")) {
            Some(keyword) => (Some(&head[..keyword]), &head[keyword + 1..]),
            None => (None, head),
        };
        if trait_name.is_some() && !crate::tokens::mentions(parts.attributes, "state") {
            return Some(Item::Other(parts.written.to_vec()));
        }
        let mut attributes = self.attributes(parts.attributes)?;
        let state = match (self.take(&mut attributes, "state"), trait_name) {
            (None, Some(_)) => return Some(Item::Other(parts.written.to_vec())),
            (None, None) => None,
            (Some(attribute), None) => {
                let message = "a `#[state]` block names its state: write `impl StateName for` before the class, \
                               or remove `#[state]` to make it a global block";
                self.errors.over(&attribute.written, message);
                None
            }
            (Some(attribute), Some(written)) => {
                let name = last_segment(written);
                if written.len() != 1 || name.is_none() {
                    self.errors.over(written, "a state's name is one plain identifier, with no path or generics");
                }
                let options = options::state_options(&attribute, self.errors);
                Some((name?, options))
            }
        };

        let (inner_attributes, mut members) = split_inner_attributes(body.children());
        for inner in inner_attributes.chunks_exact(3) {
            attributes.extend(self.attributes(&[inner[0].clone(), inner[2].clone()])?);
        }
        let (mut functions, mut others) = (Vec::new(), Vec::new());
        while let Some(member) = next_item(&mut members) {
            match self.function(&member, state.is_some()) {
                Ok(function) => functions.extend(function),
                Err(NotAFunction) => others.extend_from_slice(member.written),
            }
        }
        let mut generics = generics(brackets, where_clause);
        let (self_type, elided) = named_lifetimes(self_type, ELIDED);
        generics.params.extend(elided);
        let written = parts.written.to_vec();
        Some(Item::Impl(Box::new(Impl { written, attributes, generics, state, self_type, functions, others })))
    }
}

pub struct NotAFunction;

fn last_segment(path: &[Token]) -> Option<crate::tokens::Name> {
    path.iter().take_while(|token| !token.is_punct('<')).last()?.name()
}
