//! The runtime's `GuardLayout`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::lower::Ir;

pub fn items(ir: &Ir) -> TokenStream {
    if !ir.shape.hooks_reach_goto() {
        return quote!(
            type Guard = ();
        );
    }
    let (private, exit_reaches_goto) = (ir.private(), ir.shape.exit_reaches_goto());
    quote! {
        type Guard = ::core::primitive::u8;
        const EXIT_REACHES_GOTO: ::core::primitive::bool = #exit_reaches_goto;

        #[inline]
        fn trail() -> ::core::option::Option<&'static #private::storage::Trail> {
            static TRAIL: #private::storage::Trail = #private::storage::Trail::new();
            ::core::option::Option::Some(&TRAIL)
        }
    }
}
