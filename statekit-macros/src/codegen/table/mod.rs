//! The tables through which an open class's functions reach the versions of its subclasses.
//!
//! Each open class has a trait `__Functions`, with a method for each function that it introduces. The method runs the
//! version in a given block. A subclass overrides only those that it has versions of, and the rest fall to its parent.

mod blocks;
mod defaults;
mod method;

use proc_macro2::TokenStream;
use quote::quote;

use self::method::method;
use super::common::{Output, View, level_arguments, open_levels};
use crate::lower::{Ir, Route};
use crate::shape::Level;

pub fn generate(ir: &Ir, out: &mut Output) {
    if !ir.is_in_chain() {
        return;
    }
    let ids = ir.ids();
    let public = ir.public();
    let private = ir.private();
    let first_block = ir.shape.blocks.ids().find(|&block| ir.shape.blocks[block].class == ir.shape.level());
    out.impls.extend(quote! {
        impl #private::inherit::Table for #ids {
            const IT: &'static Self = &<Self as #public::StateId>::ALL[0];
            const FIRST_BLOCK: ::core::primitive::u16 = #first_block;
        }
    });
    if ir.is_open() {
        functions_trait(ir, out);
    }
    open_levels(ir).for_each(|level| overrides(ir, level, out));
    blocks::generate(ir, out);
    defaults::demand(ir, out);
}

fn functions_trait(ir: &Ir, out: &mut Output) {
    let mut methods = TokenStream::new();
    for (&function, &first) in ir.declarations.iter().filter(|(function, _)| ir.routes[**function] == Route::Table) {
        methods.extend(method(ir, function, first, Some(defaults::empty_version(ir, function, first, out))));
    }
    let View { generics, bounds, .. } = View::outside(ir);
    let arguments = level_arguments(ir, ir.shape.level(), false);
    let private = ir.private();
    out.hidden.extend(quote! {
        use #private::probe::NoDefault as _;

        unlisted! { pub trait __Functions #generics: #private::inherit::Table #bounds {
            type __Parent: __Functions #arguments;
            const __IS_BASE: ::core::primitive::bool = false;
            #methods
        } }
    });
}

fn overrides(ir: &Ir, level: Level, out: &mut Output) {
    let items = match ir.shape.parent().filter(|_| level != ir.shape.level()) {
        None => quote!(
            type __Parent = Self;
            const __IS_BASE: ::core::primitive::bool = true;
        ),
        Some(parent) => {
            let functions =
                ir.shape.functions.iter().filter(|(id, it)| it.class == level && ir.routes[*id] == Route::Table);
            let methods = functions
                .filter_map(|(function, _)| Some(method(ir, function, *ir.handlers_of[function].first()?, None)));
            let parent = ir.level(parent);
            quote!(type __Parent = #parent::__Ids; #(#methods)*)
        }
    };
    let View { generics, bounds, .. } = View::outside(ir);
    let path = ir.level(level);
    let arguments = level_arguments(ir, level, false);
    let ids = ir.ids();
    out.impls.extend(quote!(impl #generics #path::__Functions #arguments for #ids #bounds { #items }));
}
