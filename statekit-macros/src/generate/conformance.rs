//! Has the compiler compare an override's bounds and lifetimes with those of the first declaration.
//!
//! A plain call would report a difference in the generated `match`. As the method of a trait that has the first
//! signature, the override gets the error that it would in any trait, at its own tokens.

use proc_macro2::{Delimiter, TokenStream};

use super::signature::{arguments, outside_impl, turbofish};
use super::versions::as_written;
use crate::lists::Listed;
use crate::model::{Class, Handler};
use crate::paths::{apply, declare};
use crate::syntax::Function;
use crate::tokens::{Token, contains, group, renamed, reread, text, without_lifetimes};

/// Whether they differ, and only in ways that a trait judges as a call does.
fn differs(first: &Function, own: &Function) -> bool {
    if own.generics.len() != first.generics.len() {
        return false;
    }
    let changes =
        own.generics.iter().zip(&first.generics).map_list(|(own, first)| (own.name.clone(), first.name.clone()));
    let alike = |own: &[Token], first: &[Token]| text(&renamed(own, &changes)) == text(first);
    let has_lifetimes = |function: &Function| function.generics.iter().any(|param| param.is_lifetime());
    let (mut types_alike, types) = (true, first.types());
    for (place, ty) in own.types().into_iter().enumerate() {
        if !alike(&without_lifetimes(ty), &without_lifetimes(types[place])) || contains(ty, &|token| token.is("impl")) {
            return false;
        }
        types_alike &= alike(ty, types[place]);
    }
    // A trait also wants each named lifetime to be bound as early or as late as its own, which a call does not.
    let bounds_alike =
        alike(&own.written_generics, &first.written_generics) && alike(&own.where_clause, &first.where_clause);
    !(types_alike && bounds_alike || has_lifetimes(first) || has_lifetimes(own))
}

/// The call of `version` through such a trait, if it needs one. `path` reaches it directly.
pub fn checked_call(
    class: &Class,
    [first, version]: [&Handler; 2],
    path: &TokenStream,
    passed: &TokenStream,
) -> Option<TokenStream> {
    let (declared, own) = (&first.syntax, &version.syntax);
    let is_plain = own.generics.is_empty() && !own.signature_has(&|part| contains(part, &|it| it.is_punct('\'')));
    if is_plain && own.where_clause.is_empty() || !differs(declared, own) {
        return None;
    }
    let (generics, class_arguments, object) =
        (declare(class.all_params()), apply(class.all_params(), None), class.object());
    let bounds = class.where_clause(&class.header.predicates);
    let trait_bounds = outside_impl(class, &reread(bounds.clone()));
    let signature = super::signature::method(first, &|tokens| outside_impl(class, tokens));

    let (turbofish, names, name) = (turbofish(own), arguments(own), &own.name);
    let (receiver, types) = (super::signature::receiver(version), own.params.iter().map_list(|param| &param.ty));
    let params =
        Token::group(Delimiter::Parenthesis, own.parentheses.span(), reread(code!(#receiver, #(#names: #types),*)));
    let body = group(Delimiter::Brace, own.body.span(), code!(#path #turbofish (self, #(#names),*)));
    let definition = as_written(own, &[], &params, &code!(#body));
    let track_caller = own.attribute("track_caller").map(|attribute| &attribute.written);
    Some(code!({
        trait __First #generics #trait_bounds { #signature; }
        impl #generics __First #class_arguments for #object #bounds {
            #[inline(always)] #track_caller #definition
        }
        __First::#name #passed
    }))
}
