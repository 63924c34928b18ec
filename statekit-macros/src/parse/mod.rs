//! Turns tokens into [`syntax`](crate::syntax). It knows no rules of classes.

mod attributes;
mod fields;
mod function;
mod generics;
mod items;
mod options;
mod rename;
mod script;
mod slips;

pub use attributes::{Config, split_attributes};
pub use fields::{Field, Struct, attributes_named, derive_input};
pub use generics::{angle_brackets, named_lifetimes};
pub use items::ELIDED;
pub use options::{class_options, is_path};

use crate::errors::Errors;
use crate::syntax::Module;
use crate::tokens::{Token, span_of, starts_with};

struct Parser<'a> {
    config: &'a mut Config,
    errors: &'a mut Errors,
}

pub fn module(tokens: &[Token], config: &mut Config, errors: &mut Errors) -> Option<Module> {
    if let [head @ .., name, body] = tokens
        && head.last().is_some_and(|keyword| keyword.is("mod"))
        && let (Some(name), Some(inside)) = (name.name(), body.braces())
    {
        let (inner_attributes, items) = split_inner_attributes(inside);
        let mut parser = Parser { config, errors };
        let mut items = parser.items(items);
        parser.unmarked_states(&mut items, inside);
        parser.agree_on_generics(&mut items);
        return Some(Module {
            head: head.to_vec(),
            name,
            braces: body.span(),
            inner_attributes: inner_attributes.to_vec(),
            items,
        });
    }
    let keyword = tokens.iter().find(|token| token.is_any(&["mod", "impl", "struct", "enum", "fn"]));
    errors.at(
        keyword.map_or_else(|| span_of(tokens), Token::span),
        "`#[states]` goes on a module that has the class's `impl` blocks between its braces: `mod name { … }`",
    );
    None
}

pub fn split_inner_attributes(tokens: &[Token]) -> (&[Token], &[Token]) {
    let mut end = 0;
    while starts_with(&tokens[end..], "#!") && end + 3 <= tokens.len() {
        end += 3;
    }
    tokens.split_at(end)
}
