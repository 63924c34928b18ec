//! The `macro_rules!` that carry tokens from one module to another.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::search::replace;
use super::tree::Tree;

/// A name for a `#[macro_export]`, which must be the only one in its crate. Nothing but the span's debug text tells
/// apart two expansions of one `macro_rules!`.
pub fn exported_name(of: &str) -> Ident {
    let mut place = DefaultHasher::new();
    format!("{:?}", Span::call_site()).hash(&mut place);
    format_ident!("__statekit_{of}_{:016x}", place.finish())
}

/// A macro that adds `cargo`, in braces, to its input, and hands that to the next macro of a [`route`].
pub fn carrier(name: &Ident, cargo: TokenStream) -> TokenStream {
    // A macro can write a `$` only if it is given one.
    let escaped = replace(cargo.clone(), &mut |tokens, at| tokens[at].is_punct('$').then(|| quote!($dollar)));
    let cargo = escaped.unwrap_or(cargo);
    quote! {
        macro_rules! #name {
            ($dollar:tt [[$($next:tt)*] $($later:tt)*] $($input:tt)*) => {
                $($next)*! { $dollar [$($later)*] { #cargo } $($input)* }
            };
        }
    }
}

/// Sends `input` through some [`carrier`]s to the macro `last`, which gets a `$`, a `[]`, each cargo, and `input`.
pub fn route(carriers: &[TokenStream], last: &TokenStream, input: &TokenStream) -> TokenStream {
    // Each puts its cargo first.
    let mut stops = carriers.iter().rev().chain([last]);
    let first = stops.next();
    quote!(#first! { $ [#([#stops])*] #input })
}
