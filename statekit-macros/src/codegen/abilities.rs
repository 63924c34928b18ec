//! Marks a root class with each trait that its `State` has.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::common::{Output, View, input_lifetime};
use crate::lower::Ir;
use crate::shape::Promise;
use crate::syntax::declare;

pub fn generate(ir: &Ir, out: &mut Output) {
    if ir.parent.is_some() {
        return;
    }
    let View { generics, object, bounds, .. } = View::for_storage(ir);
    let public = ir.public();
    let private = ir.private();
    let initial = ir.first_data().into_iter().filter(|_| !ir.is_open()).map(|state| ir.state_type(state));
    let plain =
        [Promise::Clone, Promise::Debug, Promise::PartialEq, Promise::Eq, Promise::Hash].map(|it| ability(ir, it));
    let serial = [Promise::Serialize, Promise::Deserialize].map(|it| ability(ir, it));
    out.impls.extend(quote! {
        impl #generics #public::bounds::InitialDataHasDefault for #object #bounds #(for<'__any> #initial: ::core::default::Default,)* {}
        #(#plain)*
        #private::expand::if_serde! {{ #(#serial)* } else {}}
    });
}

/// A closed class has it if its data and its lasting locals do, and an open one if it has promised it.
fn ability(ir: &Ir, promise: Promise) -> TokenStream {
    let view = View::for_storage(ir);
    let public = ir.public();
    let private = ir.private();
    let input = (promise == Promise::Deserialize).then(input_lifetime);
    let generics = declare(input.iter().chain(ir.header.all_params()));
    let arguments = declare(&input);
    let conditions = if ir.is_open() {
        let promised = format_ident!("Promises{}", promise.name());
        quote!(Self: #private::class::#promised #arguments)
    } else {
        let locals = ir.frames.values().flat_map(|frame| frame.deciding_types()).map(|ty| view.spell(ty));
        let types = ir.data_states().map(|state| ir.state_type(state)).chain(locals);
        let bound = ir.trait_path(promise);
        quote!(#(for<'__any> #types: #bound,)*)
    };
    let name = format_ident!("DataIs{}", promise.name());
    let View { object, bounds, .. } = &view;
    quote!(impl #generics #public::bounds::#name #arguments for #object #bounds #conditions {})
}
