//! Has the compiler compare an override's bounds and lifetimes with those of the first declaration.
//!
//! A plain call would report a difference in the generated `match`. As the method of a trait that has the first
//! signature, the override gets the error that it would in any trait, at its own tokens.

use proc_macro2::{Delimiter, TokenStream};
use quote::quote;
use syn::{Signature, Type};

use super::generics::View;
use super::signature::{arguments, method, receiver, turbofish, types};
use crate::analyze::HandlerId;
use crate::lower::Ir;
use crate::syntax::{Attributes, Generics, Mentions, Renaming, result_of, without_lifetimes};
use crate::tokens::group;

fn all_types(signature: &Signature) -> Vec<Type> {
    types(signature).chain(result_of(signature)).cloned().collect()
}

/// Whether they differ, and only in ways that a trait judges as a call does.
fn differs(first: &Signature, own: &Signature) -> bool {
    let first_generics = Generics::of(&first.generics);
    let own_generics = Generics::of(&own.generics);
    // A trait also wants each named lifetime to be bound as early or as late as its own, which a call does not.
    let has_lifetimes = first_generics.params.iter().chain(&own_generics.params).any(|param| param.is_lifetime());
    if own_generics.params.len() != first_generics.params.len() || has_lifetimes || own.mentions("impl") {
        return false;
    }
    let renaming = Renaming::new(
        own_generics.params.iter().zip(&first_generics.params).map(|(own, first)| (own.name(), first.name())),
    );
    let first_types = all_types(first);
    let own_types = all_types(own).iter().map(|ty| renaming.ty(ty)).collect::<Vec<_>>();
    let bounds_alike = own_generics.predicates.iter().map(|it| renaming.predicate(it)).eq(first_generics.predicates);
    own_types.iter().map(without_lifetimes).eq(first_types.iter().map(without_lifetimes))
        && !(own_types == first_types && bounds_alike)
}

/// The call of `version` through such a trait, if it needs one. `path` reaches it directly.
pub fn checked_call(
    ir: &Ir,
    [first, version]: [HandlerId; 2],
    path: &TokenStream,
    passed: &TokenStream,
) -> Option<TokenStream> {
    let declared = &ir.versions[first].canonical;
    let own = &ir.versions[version].canonical;
    let syntax = &ir.handlers[version].syntax;
    let is_plain = own.generics.params.is_empty()
        && own.generics.where_clause.is_none()
        && !own.names().iter().any(|it| it.starts_with('\''));
    if is_plain || own.asyncness.is_some() || !differs(declared, own) {
        return None;
    }
    let view = View::of(ir);
    let View { generics, arguments: class_arguments, object, bounds } = &view;
    let trait_bounds = view.spell(bounds);
    let signature = view.spell(method(declared, &declared.ident));

    let Signature { fn_token, ident: name, generics: own_generics, output, .. } = own;
    let own_bounds = &own.generics.where_clause;
    let receiver = receiver(own);
    let names = arguments(own);
    let types = types(own);
    let turbofish = turbofish(own);
    let params = group(Delimiter::Parenthesis, own.paren_token.span.join(), quote!(#receiver, #(#names: #types),*));
    let body = group(Delimiter::Brace, syntax.body.span(), quote!(#path #turbofish (self, #(#names),*)));
    let track_caller = syntax.attributes.named("track_caller");
    Some(quote!({
        trait __First #generics #trait_bounds { #signature; }
        impl #generics __First #class_arguments for #object #bounds {
            #[inline(always)] #track_caller #fn_token #name #own_generics #params #output #own_bounds #body
        }
        __First::#name #passed
    }))
}
