//! The item under `#[derive(Stateful)]`.

use proc_macro2::Span;

use super::attributes::split_attributes;
use super::generics::{angle_brackets, bounded_params, generics, split_where};
use super::items::split_visibility;
use crate::paths::number;
use crate::syntax::Generics;
use crate::tokens::{Name, Token, span_of, split_commas};

pub struct Struct<'a> {
    pub attributes: &'a [Token],
    /// False for an enum or a union, which is given no fields.
    pub is_struct: bool,
    pub name: Name,
    pub generics: Generics,
    /// With their bounds where they were written. The compiler then finds the same fault in an `impl` as in the
    /// struct, and shows it once.
    pub params: Vec<&'a [Token]>,
    pub where_clause: &'a [Token],
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    /// Of its first token.
    pub span: Span,
    pub attributes: &'a [Token],
    /// Its name, or its number in a tuple struct.
    pub member: Token,
    pub ty: &'a [Token],
}

/// `None` for what the compiler would not hand to a derive.
pub fn derive_input(tokens: &[Token]) -> Option<Struct<'_>> {
    let (attributes, rest) = split_attributes(tokens);
    let [keyword, name, rest @ ..] = split_visibility(rest).1 else { return None };
    let (brackets, [rest @ .., last]) = angle_brackets(rest) else { return None };
    let (is_struct, tuple) = (keyword.is("struct"), rest.first().and_then(Token::parens));

    let mut fields = Vec::new();
    for written in split_commas(tuple.or(last.braces()).filter(|_| is_struct).unwrap_or_default()) {
        let (attributes, rest) = split_attributes(written);
        let (member, ty) = match split_visibility(rest).1 {
            ty if tuple.is_some() => (Token::Literal(number(fields.len())), ty),
            [name, _, ty @ ..] => (name.clone(), ty),
            _ => continue,
        };
        fields.push(Field { span: span_of(written), attributes, member, ty });
    }
    let (name, params, where_clause) = (name.name()?, bounded_params(brackets), split_where(rest).1);
    Some(Struct {
        attributes,
        is_struct,
        name,
        generics: generics(brackets, where_clause),
        params,
        where_clause,
        fields,
    })
}

/// Each attribute with exactly this name: as it is written, and what follows the name.
pub fn attributes_named<'a>(attributes: &'a [Token], name: &str) -> Vec<(&'a [Token], &'a [Token])> {
    let mut found = Vec::new();
    for attribute in attributes.chunks_exact(2) {
        if let [first, rest @ ..] = attribute[1].children()
            && first.is(name)
            && !crate::tokens::starts_with(rest, ":")
        {
            found.push((attribute, rest));
        }
    }
    found
}
