//! The runtime's `GuardLayout`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::lower::Ir;

pub fn items(ir: &Ir) -> TokenStream {
    if !ir.shape.hooks_reach_goto() {
        return quote!(
            type Guard = ();
            type Leaving = ();
        );
    }
    let private = ir.private();
    let leaving = if ir.shape.exit_reaches_goto() { quote!(::core::primitive::u8) } else { quote!(()) };
    quote! {
        type Guard = ::core::primitive::u8;
        type Leaving = #leaving;

        #[inline]
        fn trail() -> ::core::option::Option<&'static #private::storage::Trail> {
            static TRAIL: #private::storage::Trail = #private::storage::Trail::new();
            ::core::option::Option::Some(&TRAIL)
        }
    }
}
