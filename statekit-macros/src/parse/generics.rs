use proc_macro2::{Ident, Span};

use crate::lists::Listed;
use crate::syntax::{GenericParam, Generics, Tokens};
use crate::tokens::{Token, find_outside_angles, replace, reread, split_commas, starts_with, stream};

use super::attributes::split_attributes;

/// The `<…>` that `tokens` starts with, if it does, and the rest.
pub fn angle_brackets(tokens: &[Token]) -> (&[Token], &[Token]) {
    let close = starts_with(tokens, "<").then(|| find_outside_angles(tokens, &|at| tokens[at].is_punct('>')));
    tokens.split_at(close.flatten().map_or(0, |close| close + 1))
}

/// What comes before `where`, and the clause with its keyword.
pub fn split_where(tokens: &[Token]) -> (&[Token], &[Token]) {
    tokens.split_at(tokens.iter().position(|token| token.is("where")).unwrap_or(tokens.len()))
}

/// Each parameter with its bounds, but without its attributes and its default.
pub fn bounded_params(brackets: &[Token]) -> Vec<&[Token]> {
    let inside = if let [_, inside @ .., _] = brackets { inside } else { &[] };
    split_commas(inside).into_iter().map_list(|param| {
        let param = split_attributes(param).1;
        &param[..find_outside_angles(param, &|at| param[at].is_punct('=')).unwrap_or(param.len())]
    })
}

pub fn generics(brackets: &[Token], where_clause: &[Token]) -> Generics {
    let mut generics = Generics::default();
    for param in bounded_params(brackets) {
        let (argument, declaration) = match param {
            [keyword, _, ..] if keyword.is("const") => (&param[1..2], param),
            [quote, _, ..] if quote.is_punct('\'') => (&param[..2], &param[..2]),
            [_, ..] => (&param[..1], &param[..1]),
            [] => continue,
        };
        if param.len() > declaration.len() + 1 {
            generics.predicates.push(param.to_vec());
        }
        let name = crate::tokens::text(argument);
        generics.params.push(GenericParam { name, argument: argument.to_vec(), declaration: declaration.to_vec() });
    }
    let predicates = split_commas(where_clause.get(1..).unwrap_or_default());
    generics.predicates.extend(predicates.into_iter().map(<[Token]>::to_vec));
    generics
}

/// Gives each elided lifetime of a type a name that starts with `prefix`. Returns the type and those lifetimes.
pub fn named_lifetimes(ty: &[Token], prefix: &str) -> (Tokens, Vec<GenericParam>) {
    let mut params = Vec::new();
    // In `fn(&T)` and `Fn(&T)` an elided lifetime belongs to that signature.
    let is_signature = |tokens: &[Token], at: usize| {
        tokens[at].parens().is_some() && at > 0 && tokens[at - 1].is_any(&["fn", "Fn", "FnMut", "FnOnce"])
    };
    let named = replace(ty, &mut |tokens, at| {
        let token = &tokens[at];
        let is_anonymous = token.is("_") && at > 0 && tokens[at - 1].is_punct('\'');
        let is_bare_reference = token.is_punct('&') && !starts_with(&tokens[at + 1..], "'");
        if !is_anonymous && !is_bare_reference {
            return is_signature(tokens, at).then(|| vec![token.clone()]);
        }
        let name = format!("'{prefix}{}", params.len());
        let lifetime = syn::Lifetime::new(&name, Span::call_site());
        let argument = reread(code!(#lifetime));
        params.push(GenericParam { name, argument: argument.clone(), declaration: argument.clone() });
        let argument = stream(&argument);
        Some(if is_anonymous { vec![Ident::clone(&lifetime.ident).into()] } else { reread(code!(&#argument)) })
    });
    (named, params)
}
