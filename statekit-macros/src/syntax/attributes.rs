use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{AttrStyle, Attribute, Meta};

use crate::diagnostic::Errors;
use crate::tokens::mentions;

pub trait Attributes {
    /// The first attribute whose path ends in this name.
    fn named(&self, name: &str) -> Option<&Attribute>;
    /// `allow`, `deny` and the like.
    fn lints(&self) -> impl Iterator<Item = &Attribute>;

    /// Whether a lint level speaks of unused code.
    fn excuses_dead_code(&self) -> bool {
        self.lints().any(|lint| ["dead_code", "unused"].iter().any(|name| mentions(lint.meta.to_token_stream(), name)))
    }
}

impl Attributes for [Attribute] {
    fn named(&self, name: &str) -> Option<&Attribute> {
        self.iter().find(|attribute| is_named(attribute, name))
    }

    fn lints(&self) -> impl Iterator<Item = &Attribute> {
        self.iter().filter(|attribute| is_lint(attribute))
    }
}

pub fn is_lint(attribute: &Attribute) -> bool {
    ["allow", "expect", "warn", "deny", "forbid"].iter().any(|name| attribute.path().is_ident(name))
}

pub fn is_named(attribute: &Attribute, name: &str) -> bool {
    attribute.path().segments.last().is_some_and(|last| last.ident == name)
}

/// An attribute for one of several copies of an item, of which not every one would fulfil an `expect`.
pub fn relaxed(attribute: &Attribute) -> TokenStream {
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident("expect") => {
            let lints = &list.tokens;
            quote!(#[allow(#lints)])
        }
        _ => Attribute { style: AttrStyle::Outer, ..attribute.clone() }.into_token_stream(),
    }
}

/// Removes the framework's attribute with this name.
pub fn take(attributes: &mut Vec<Attribute>, name: &str, errors: &mut Errors) -> Option<Attribute> {
    let mut found = attributes.extract_if(.., |attribute| is_named(attribute, name));
    let first = found.next();
    for repeated in found {
        errors.over(repeated, format!("`#[{name}]` is given twice; keep one"));
    }
    first
}

/// Gives the attribute another name, at the same place.
pub fn rename(attribute: &mut Attribute, name: &str) {
    let (Meta::Path(path) | Meta::List(syn::MetaList { path, .. }) | Meta::NameValue(syn::MetaNameValue { path, .. })) =
        &mut attribute.meta;
    if let Some(last) = path.segments.last_mut() {
        last.ident = Ident::new(name, last.ident.span());
    }
}
