//! A module that lacks its link to the outside: the import of its struct, or its parent.

use super::header::split_type;
use crate::errors::Errors;
use crate::model::{Class, Handler};
use crate::syntax::{Item, Tokens};
use crate::tokens::{Token, contains, mentions, reread, starts_with};

/// Reports a struct that nothing in the module can have brought into scope, and gives the import that would.
pub fn missing_import(object: &[Token], items: &[Item], errors: &mut Errors) -> Option<Tokens> {
    let (first, rest) = object.split_first()?;
    let name = first.name().filter(|_| !starts_with(rest, ":"))?;
    let may_bring_it = |item: &Item| match item {
        Item::Impl(_) => false,
        Item::Type(ty) => ty.name.text == name.text,
        // A glob, a macro, or anything with its name.
        Item::Other(tokens) => {
            contains(tokens, &|token| token.is_punct('*') || token.is_punct('!'))
                || mentions(tokens, first.word().unwrap_or_default())
        }
    };
    if items.iter().any(may_bring_it) {
        return None;
    }
    errors.at(name.span(), format!("`{}` is not in scope in this module; start it with `use super::*;`", name.text));
    Some(reread(code!(
        use super::*;
    )))
}

/// The one error for a subclass that lacks `extends`, whose other errors would all follow from that. Without any, it
/// may be a class for one instance of a generic struct.
pub fn forgotten_parent(class: &Class, errors: &Errors) -> Option<Errors> {
    let object = &class.header.levels[0];
    let (root, arguments) = split_type(object).filter(|_| !class.is_in_chain() && class.shape.has_null)?;
    let (subclass, _) = split_type(arguments.last()?)?;
    let is_error = |token: &Token| token.is("compile_error");
    let has_error = |it: &Handler| it.rewritten.clone().is_some_and(|body| contains(&reread(body), &is_error));
    if !subclass.text.starts_with(char::is_uppercase)
        || class.header.params.iter().any(|param| param.name == subclass.text)
        || errors.is_empty() && !class.own.handlers.iter().any(has_error)
    {
        return None;
    }
    let mut error = Errors::default();
    let message = format!(
        "these blocks make `{}` a subclass of `{1}`; add `extends = …` to `#[states]`, with the path of `{1}`'s module",
        subclass.text, root.text
    );
    error.over(object, message);
    Some(error)
}
