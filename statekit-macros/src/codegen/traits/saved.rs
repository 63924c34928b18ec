//! Makes a `dyn` class trait `Saved`, where its class promises serde.

use proc_macro2::TokenStream;
use quote::quote;

use super::hidden::Hidden;
use crate::codegen::common::{as_real, class_trait};
use crate::lower::Ir;
use crate::shape::Level;
use crate::syntax::declare;

/// Only the real class can tell whether its fields can be saved.
pub fn root_methods(ir: &Ir, hidden: &mut Hidden) {
    let public = ir.public();
    let private = ir.private();
    let real = as_real(ir);
    let mut methods = Hidden::default();
    let id = quote!(fn __statekit_saved_id(&self) -> ::core::option::Option<&dyn ::core::fmt::Display>);
    methods.add(ir, &id, &quote!(Self::__statekit_id(self)));
    let contents = quote!(dyn #public::save::Contents);
    methods.add(ir, &quote!(fn __statekit_contents(&self) -> &#contents), &quote!(#real::contents(self)));
    methods.add(
        ir,
        &quote!(fn __statekit_contents_mut(&mut self) -> &mut #contents),
        &quote!(#real::contents_mut(self)),
    );
    hidden.add_if(&quote!(#private::expand::if_save), methods);
}

pub fn for_dyn(ir: &Ir) -> Option<TokenStream> {
    ir.shape.promises_serde().then_some(())?;
    let public = ir.public();
    let private = ir.private();
    let generics = declare(class_trait::params(ir, ir.shape.level()));
    let predicates = class_trait::predicates(ir);
    let has_id = class_trait::known_class(ir).map(|known| quote!(for<'__any> #known: #public::save::Identified));
    let bounds = quote!(where #(#predicates,)* #has_id);
    let objects = class_trait::dyn_types(ir);
    let root = class_trait::path(ir, Level(0));
    Some(quote!(#private::expand::if_save! {#(
        impl #generics #public::save::Saved for #objects + '_ #bounds {
            fn __id(&self) -> &dyn ::core::fmt::Display {
                <Self as #root>::__statekit_saved_id(self).expect("a class is saved under its `#[id]` field")
            }
            fn __contents(&self) -> &dyn #public::save::Contents { <Self as #root>::__statekit_contents(self) }
            fn __contents_mut(&mut self) -> &mut dyn #public::save::Contents { <Self as #root>::__statekit_contents_mut(self) }
        }
    )*}))
}
