//! Finds the framework's attributes where they were forgotten or misspelt, reports that, and puts them in.
//!
//! An unknown attribute may be another crate's, and `impl X for Class` may be of a real trait. So it takes evidence
//! that the code could not compile as it stands.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use syn::{Attribute, Meta, Signature, parse_quote, parse_quote_spanned};

use super::attributes::{Attributes, rename};
use super::options::STATE_OPTIONS;
use super::tree::{Receiver, Surroundings, params_of};
use super::types::{Mentions, last_segment, result_of};
use crate::diagnostic::{Errors, is_near};
use crate::tokens::{Tree, find, is_member, name_of, starts_with, trees};

pub fn mend_function(
    attributes: &mut Vec<Attribute>,
    (signature, receiver, body): (&Signature, &Receiver, &Group),
    around: &Surroundings,
    errors: &mut Errors,
) {
    let in_state = around.in_state;
    if !receiver.mutable {
        let result = result_of(signature).and_then(last_segment);
        let returns_option = in_state && result.is_some_and(|(name, _)| name == "Option");
        let fits = |options: &[TokenTree]| match options {
            [key, equals, _] => key.is("to") && equals.is_punct('='),
            _ => options.is_empty() && returns_option,
        };
        correct(attributes, "transition", &fits, errors);
    }
    // Anywhere else an `async fn` may be just that.
    let is_marked = ["label", "latent"].iter().any(|name| attributes.named(name).is_some());
    if !in_state || signature.asyncness.is_none() || is_marked {
        return;
    }
    let is_corrected = ["label", "latent"].iter().any(|meant| correct(attributes, meant, &|_| true, errors));
    if !is_corrected && has_wait_or_jump(body, around.imported) && !is_public_future(signature, around.module) {
        let is_latent = result_of(signature).is_some() || signature.inputs.len() > 3;
        let (mark, attribute) =
            if is_latent { ("latent", parse_quote!(#[latent])) } else { ("label", parse_quote!(#[label])) };
        let name = &signature.ident;
        let otherwise = "a `sleep` or an `until` of your own needs its path, or an import by name";
        errors.at(name.span(), format!("`{}` is state code; put `#[{mark}]` on it ({otherwise})", name_of(name)));
        attributes.push(attribute);
    }
}

/// Whether `impl name for … { members }` is surely meant as a state.
pub fn mend_state(
    attributes: &mut Vec<Attribute>,
    name: &Ident,
    members: &Group,
    module: &Group,
    errors: &mut Errors,
) -> bool {
    let has_option = |options: &[TokenTree]| {
        options.first().is_some_and(|first| STATE_OPTIONS.iter().any(|(known, _)| first.is(known)))
    };
    if correct(attributes, "state", &has_option, errors) {
        return true;
    }
    if !has_members_of_state(members) && !is_named_as_state(module, name) {
        return false;
    }
    if !correct(attributes, "state", &|_| true, errors) {
        errors.at(name.span(), format!("`{}` is a state; put `#[state]` on it", name_of(name)));
        attributes.push(parse_quote_spanned!(name.span()=> #[state]));
    }
    true
}

/// Whether there was an attribute with nearly this name and with fitting options.
fn correct(
    attributes: &mut [Attribute],
    meant: &str,
    fits: &dyn Fn(&[TokenTree]) -> bool,
    errors: &mut Errors,
) -> bool {
    for attribute in attributes {
        let Some(name) = attribute.path().get_ident().filter(|name| is_near(&name_of(name), meant)) else { continue };
        let options = match &attribute.meta {
            Meta::Path(_) => Vec::new(),
            Meta::List(list) => trees(list.tokens.clone()),
            Meta::NameValue(_) => continue,
        };
        if fits(&options) {
            errors.at(name.span(), format!("unknown attribute `{}`; did you mean `{meant}`?", name_of(name)));
            rename(attribute, meant);
            return true;
        }
    }
    false
}

fn has_members_of_state(members: &Group) -> bool {
    let tokens = trees(members.stream());
    let is_marked = |name: &str| {
        let attributes = tokens.iter().filter_map(Tree::group).filter(|it| it.delimiter() == Delimiter::Bracket);
        attributes
            .map(|it| trees(it.stream()))
            .any(|it| matches!(&it[..], [first, rest @ ..] if first.is(name) && !starts_with(rest, ":")))
    };
    tokens.iter().any(|token| token.is("pub"))
        || is_marked("transition")
        || is_marked("label") && has_wait_or_jump(members, &[])
}

/// Finds `goto(X)`, `extends = X` and the like, where the name of a trait cannot stand.
fn is_named_as_state(module: &Group, name: &Ident) -> bool {
    let is_name = |token: &TokenTree| token.ident() == Some(name);
    let is_value = |rest: &[TokenTree]| rest.first().is_some_and(is_name) && !starts_with(&rest[1..], ":");
    let found = find(module.stream(), &mut |tokens, at| {
        let rest = &tokens[at + 1..];
        let arguments = || rest.first().and_then(Tree::parentheses).map(|it| trees(it.stream())).unwrap_or_default();
        match tokens[at].ident().map(Ident::to_string).as_deref() {
            Some("goto") => is_value(&arguments()),
            Some("after") => matches!(&arguments()[..], [.., comma, last] if comma.is_punct(',') && is_name(last)),
            Some("extends" | "default" | "to") => starts_with(rest, "=") && is_value(&rest[1..]),
            _ => false,
        }
    });
    found.is_some()
}

/// A function that has a path, or is imported by name, is the user's own.
fn has_wait_or_jump(body: &Group, imported: &[String]) -> bool {
    let found = find(body.stream(), &mut |tokens, at| {
        let is_users = || is_member(&tokens[..at]) || imported.iter().any(|name| tokens[at].is(name));
        match &tokens[at + 1..] {
            [_, _, keyword, ..] if tokens[at].is_any(&["sleep", "until", "next_update"]) => {
                (keyword.is("await") || keyword.is("within")) && !is_users()
            }
            rest => tokens[at].is_any(&["jump", "called"]) && starts_with(rest, "!"),
        }
    });
    found.is_some()
}

/// Whether the module has a public version of it, as a label has not, and it takes no `dt`, as a latent function must.
fn is_public_future(signature: &Signature, module: &Group) -> bool {
    let is_public = find(module.stream(), &mut |tokens, at| match &tokens[at..] {
        [visibility, _, keyword, name, ..] if keyword.is("fn") && name.ident() == Some(&signature.ident) => {
            visibility.is("pub") || visibility.parentheses().is_some()
        }
        _ => false,
    });
    is_public.is_some() && !params_of(signature).iter().any(|param| param.ty.mentions("f32"))
}
