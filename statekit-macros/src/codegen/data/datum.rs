//! The traits of a single datum, which is how a paused state holds its data.

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::common::{Flat, bounds_unless_promised, variant_name};
use crate::lower::Ir;
use crate::shape::Promise;

pub fn traits(ir: &Ir) -> TokenStream {
    let Flat { generics, arguments, bounds, .. } = Flat::of(ir);
    let (names, types): (Vec<_>, Vec<_>) =
        ir.data_states().map(|state| (variant_name(state), ir.state_type(state))).unzip();
    let [clone, partial_eq, eq, hash] =
        [Promise::Clone, Promise::PartialEq, Promise::Eq, Promise::Hash].map(|promise| {
            let data = bounds_unless_promised(ir, promise, types.iter().cloned());
            quote!(for __statekit::__Datum #arguments #bounds #data)
        });
    quote! {
        impl #generics ::core::clone::Clone #clone {
            fn clone(&self) -> Self {
                match self { #(Self::#names(data) => Self::#names(<#types as ::core::clone::Clone>::clone(data)),)* _ => ::core::unreachable!() }
            }
        }

        impl #generics ::core::cmp::PartialEq #partial_eq {
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                match (self, other) {
                    #((Self::#names(data), Self::#names(other)) => <#types as ::core::cmp::PartialEq>::eq(data, other),)*
                    _ => false,
                }
            }
        }

        impl #generics ::core::cmp::Eq #eq {}

        impl #generics ::core::hash::Hash #hash {
            fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                match self { #(Self::#names(data) => <#types as ::core::hash::Hash>::hash(data, hasher),)* _ => {} }
            }
        }
    }
}
