//! The methods of a class trait through which its `dyn` type reaches the object.

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::common::no_lints;
use crate::lower::Ir;

/// A supertrait would be simpler, but a mock that implements the class trait by hand could not have it.
#[derive(Default)]
pub struct Hidden {
    pub declared: TokenStream,
    pub defined: TokenStream,
}

impl Hidden {
    pub fn add(&mut self, ir: &Ir, signature: &TokenStream, body: &TokenStream) {
        let private = ir.private();
        // An editor would offer them in the class's own crate.
        let unlisted = quote!(#[cfg(not(rust_analyzer))]);
        let quiet = no_lints();
        self.declared
            .extend(quote!(#unlisted #quiet #[doc(hidden)] #signature { #private::object::implemented_by_hand() }));
        self.defined.extend(quote!(#unlisted #quiet #[inline] #signature { #body }));
    }

    /// Adds methods that exist only if the runtime has a feature, which `gate` tests.
    pub fn add_if(&mut self, gate: &TokenStream, Self { declared, defined }: Self) {
        self.declared.extend(quote!(#gate! { #declared }));
        self.defined.extend(quote!(#gate! { #defined }));
    }
}
