//! The type of each state.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Visibility, parse_quote};

use super::common::{Output, View, docs, quiet_import, with_references};
use crate::analyze::OwnState;
use crate::lower::Ir;
use crate::shape::{PartId, StateKey};
use crate::syntax::{is_lint, is_named, relaxed};

/// The data that is written in a part, or else in the class's module.
fn written_data(ir: &Ir, part: Option<PartId>) -> impl Iterator<Item = (StateKey, DeriveInput)> {
    ir.states.iter().filter(move |(_, state)| state.data_part == part).filter_map(|(&key, state)| {
        let mut item = state.data.clone()?;
        // Subclasses hold this data in their own flat enum, so they must be able to name it.
        if ir.is_open() && !matches!(item.vis, Visibility::Public(_)) {
            item.attrs.extend([parse_quote!(#[doc(hidden)]), parse_quote!(#[allow(unreachable_pub)])]);
            item.vis = parse_quote!(pub);
        }
        Some((key, item))
    })
}

pub fn data(ir: &Ir, part: Option<PartId>) -> TokenStream {
    let documented = |(key, mut item): (StateKey, DeriveInput)| {
        let is_documented = item.attrs.iter().any(|it| is_named(it, "doc") && it.meta.require_name_value().is_ok());
        let docs = (!is_documented).then(|| docs::of_state(ir, key));
        let attributes = std::mem::take(&mut item.attrs);
        with_references(ir, quote!(#docs #(#attributes)*), item)
    };
    written_data(ir, part).map(documented).collect()
}

/// Brings a part's data into the class's module, from the module `home`.
pub fn data_imports(ir: &Ir, part: PartId, home: &TokenStream) -> TokenStream {
    let quiet = quiet_import();
    let import = |(_, DeriveInput { vis, ident, .. })| quote!(#quiet #vis use #home::#ident;);
    written_data(ir, Some(part)).map(import).collect()
}

pub fn generate(ir: &Ir, out: &mut Output) {
    out.module.extend(data(ir, None));
    let View { generics, object, bounds, .. } = View::for_storage(ir);
    let public = ir.public();
    for (&key, state) in &ir.states {
        let aim = match &state.data {
            None => unit_struct(ir, key, state, out),
            Some(data) => data_struct(ir, key, data, out),
        };
        if let Some(aim) = aim.filter(|_| ir.shape.entered(key).is_some()) {
            let ty = ir.state_type(key);
            out.impls.extend(quote! {
                impl #generics #public::Target<#object> for #ty #bounds {
                    const __KEY: ::core::primitive::u16 = #key;
                    #aim
                }
            });
        }
    }
}

fn unit_struct(
    ir: &Ir,
    key: StateKey,
    OwnState { name, attributes, .. }: &OwnState,
    out: &mut Output,
) -> Option<TokenStream> {
    let docs = docs::of_state(ir, key);
    let ids = ir.ids();
    let public = ir.public();
    let kept = attributes.iter().filter(|it| is_named(it, "deprecated") || is_lint(it)).map(relaxed);
    out.module.extend(quote! {
        #docs
        #(#kept)*
        #[allow(dead_code, unreachable_pub, missing_debug_implementations, missing_copy_implementations)]
        pub struct #name;
    });
    out.impls.extend(quote! {
        impl #public::StateType for #name { type Ids = #ids; const __KEY: ::core::primitive::u16 = #key; }
        impl #public::bounds::Dataless for #name {}
    });
    Some(TokenStream::new())
}

/// Gives the items of its `Target`, or `None` if the data has been refused.
fn data_struct(ir: &Ir, key: StateKey, data: &DeriveInput, out: &mut Output) -> Option<TokenStream> {
    let ids = ir.ids();
    let public = ir.public();
    let private = ir.private();
    let name = &data.ident;
    let (own_generics, arguments, own_bounds) = data.generics.split_for_impl();
    out.impls.extend(quote! {
        impl #own_generics #public::StateType for #name #arguments #own_bounds {
            type Ids = #ids;
            const __KEY: ::core::primitive::u16 = #key;
        }
    });
    ir.shape.states[key].data.as_ref()?;
    let View { generics, object, bounds, .. } = View::for_storage(ir);
    let ty = ir.state_type(key);
    let storage = quote!(#private::storage);
    let flat = quote!(<#object as #public::Stateful>::__Layout);
    let inbox = quote!(#storage::Inbox<#object>);
    out.impls.extend(quote! {
        impl #generics #public::StateData<#object> for #ty #bounds {
            #[inline(always)]
            fn __get<'__flat>(flat: &'__flat #flat) -> ::core::option::Option<&'__flat Self> {
                #storage::Holds::<Self>::get(flat)
            }

            #[inline(always)]
            fn __get_mut<'__flat>(flat: &'__flat mut #flat) -> ::core::option::Option<&'__flat mut Self> {
                #storage::Holds::<Self>::get_mut(flat)
            }

            #[inline(always)]
            fn __in_datum<'__flat>(datum: &'__flat <#flat as #storage::DataLayout>::Datum) -> ::core::option::Option<&'__flat Self> {
                <#flat as #storage::Holds<Self>>::in_datum(datum)
            }

            #[inline(always)]
            fn __in_datum_mut<'__flat>(datum: &'__flat mut <#flat as #storage::DataLayout>::Datum) -> ::core::option::Option<&'__flat mut Self> {
                <#flat as #storage::Holds<Self>>::in_datum_mut(datum)
            }

            #[inline(always)]
            fn __supply(data: Self, inbox: &mut #inbox) {
                <#flat as #storage::Holds<Self>>::supply(data, inbox)
            }
        }
    });
    Some(quote! {
        #[inline(always)]
        fn __aim(data: Self, supplies: &mut #private::engine::Supplies<#object>) -> (#public::Id<#object>, ::core::primitive::u16) {
            <Self as #public::StateData<#object>>::__aim_with(data, supplies)
        }
    })
}
