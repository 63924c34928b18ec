//! Pieces of a signature, as the generated copies of it need them.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Pat, PatType, Signature, Type};

use crate::lower::Ir;
use crate::syntax::{Param, params_of};
use crate::tokens::{ident, name_of};

/// The attributes that describe a function to its callers, and so go on its method, not on a version.
pub const FOR_CALLERS: &[&str] = &["doc", "must_use", "deprecated"];

/// The lifetime and the `mut` of a handler's receiver.
pub fn borrow(signature: &Signature) -> (Option<syn::Lifetime>, Option<syn::Token![mut]>) {
    match signature.receiver().map(|receiver| &receiver.kind) {
        Some(syn::ReceiverKind::Reference(_, lifetime, mutability)) => (lifetime.clone(), *mutability),
        Some(syn::ReceiverKind::Typed(_, ty)) => match crate::syntax::bare(ty) {
            Type::Reference(reference) => (reference.lifetime.clone(), reference.mutability),
            _ => (None, None),
        },
        _ => (None, None),
    }
}

/// `&self` or `&'a mut self`.
pub fn receiver(signature: &Signature) -> TokenStream {
    let (lifetime, mutability) = borrow(signature);
    quote!(&#lifetime #mutability self)
}

pub fn types(signature: &Signature) -> impl Iterator<Item = &Type> {
    params_of(signature).into_iter().map(|param| &*param.ty)
}

/// A plain name for each parameter: the user's, unless they wrote a pattern.
pub fn arguments(signature: &Signature) -> Vec<Ident> {
    let name = |(place, param): (usize, &PatType)| match &*param.pat {
        Pat::Ident(it) if it.subpat.is_none() && !name_of(&it.ident).starts_with(char::is_uppercase) => {
            ident(&name_of(&it.ident), Span::call_site())
        }
        _ => format_ident!("argument_{place}"),
    };
    params_of(signature).into_iter().enumerate().map(name).collect()
}

/// Passes on the function's type and const parameters, which its arguments may not determine.
pub fn turbofish(signature: &Signature) -> Option<TokenStream> {
    let params: Vec<_> = signature.generics.params.iter().map(Param::of).filter(|param| !param.is_lifetime()).collect();
    (!params.is_empty()).then(|| quote!(::<#(#params),*>))
}

/// `fn name<…>(&self, a: A) -> R where …`, as a trait can have it.
pub fn method(signature: &Signature, name: &Ident) -> TokenStream {
    let Signature { asyncness, safety, abi, fn_token, generics, output, .. } = signature;
    let receiver = receiver(signature);
    let arguments = arguments(signature);
    let types = types(signature);
    let bounds = &generics.where_clause;
    quote!(#asyncness #safety #abi #fn_token #name #generics (#receiver, #(#arguments: #types),*) #output #bounds)
}

/// Passes `value` from a version's own spelling of a type to another, or with `is_to_own` the other way. If they are
/// not one type, the error is at the version's.
pub fn cast(ir: &Ir, value: impl ToTokens, [own, other]: [TokenStream; 2], is_to_own: bool) -> TokenStream {
    let private = ir.private();
    let function = if is_to_own { quote!(cast_from) } else { quote!(cast) };
    quote!(<#own as #private::probe::Same<#other>>::#function(#value))
}

/// For several calls with the same arguments: statements that put them by, and statements to go before each call. A
/// reference is simply borrowed again.
pub fn repeatable(ir: &Ir, signature: &Signature) -> (TokenStream, TokenStream) {
    let is_value = |(_, ty): &(Ident, &Type)| !matches!(crate::syntax::bare(ty), Type::Reference(_));
    let names: Vec<_> =
        arguments(signature).into_iter().zip(types(signature)).filter(is_value).map(|(name, _)| name).collect();
    let private = ir.private();
    let keep = quote! {
        #[allow(unused_imports)]
        use #private::probe::NoCopy as _;
        #(let mut #names = #private::probe::Again(::core::option::Option::Some(#names));)*
    };
    (keep, quote!(#(let #names = #names.give();)*))
}
