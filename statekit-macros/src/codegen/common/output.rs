use proc_macro2::TokenStream;
use quote::quote;

/// Generated code, by where it goes.
#[derive(Default)]
pub struct Output {
    /// In the user's module: all that users name, and their own code.
    pub module: TokenStream,
    /// In the hidden module `__statekit`: the types and traits that only generated code names.
    pub hidden: TokenStream,
    /// In an unnamed constant: impls that hold none of the user's code, so that lints can be off for all at once.
    pub impls: TokenStream,
}

pub fn no_lints() -> TokenStream {
    let clippy = no_clippy();
    quote! {
        #[allow(
            warnings, unused, deprecated, unexpected_cfgs, nonstandard_style, private_bounds, private_interfaces,
            missing_debug_implementations, missing_copy_implementations, unreachable_pub,
            unnameable_types, unused_qualifications, unused_lifetimes, single_use_lifetimes, variant_size_differences
        )]
        #clippy
    }
}

pub fn no_clippy() -> TokenStream {
    quote!(#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)])
}

pub fn quiet_import() -> TokenStream {
    quote!(#[allow(unused_imports, unreachable_pub, deprecated, clippy::useless_attribute, clippy::wildcard_imports)])
}
