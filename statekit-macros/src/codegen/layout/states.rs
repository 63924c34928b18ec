//! The runtime's `StateLayout`.

use proc_macro2::TokenStream;
use quote::quote;

use super::description;
use crate::codegen::common::{Flat, Variant, choose_by};
use crate::lower::Ir;
use crate::shape::Hook;

pub fn items(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let ids = ir.ids();
    let description = description::of(ir);
    let inlines_goto = ir.inlines_goto();
    let id = id_of_variant(ir);
    let has_update_hook = has_update_hook(ir);
    quote! {
        type Id = #ids;
        const DESCRIPTION: &'static #private::meta::RawClass = &#description;
        const INLINES_GOTO: ::core::primitive::bool = #inlines_goto;

        #[inline(always)]
        fn id(this: &Self) -> #ids { #id }

        #has_update_hook
    }
}

fn id_of_variant(ir: &Ir) -> TokenStream {
    if !Flat::exists(ir) {
        return quote!(*this);
    }
    let (paths, ids): (Vec<_>, Vec<_>) = Variant::all(ir).into_iter().map(|it| (it.path, ir.id(it.state))).unzip();
    let any_id = ids.last();
    quote!(match this { #(#paths(..) => #ids,)* _ => #any_id })
}

fn has_update_hook(ir: &Ir) -> Option<TokenStream> {
    let update = Hook::UPDATE.function();
    let ids = ir.ids();
    let is_on = ir.shape.switch_number(update).map(|switch| quote!(&& !is_off(#switch)));
    let has_hook = |state| ir.running(state, update).is_some();
    ir.shape.concrete().any(has_hook).then_some(())?;
    let test = choose_by(ir, &quote!(id), has_hook, |has_hook| quote!(#has_hook));
    Some(quote! {
        #[inline]
        fn has_update_hook(
            id: #ids,
            is_off: impl ::core::ops::Fn(::core::primitive::usize) -> ::core::primitive::bool,
        ) -> ::core::primitive::bool {
            (#test) #is_on
        }
    })
}
