//! Writes a lowered class out as Rust. Nothing here can fail. The parts share only what is in `common`.

mod abilities;
mod common;
mod data;
mod dispatch;
mod engine;
mod export;
mod frames;
mod ids;
mod imports;
mod layout;
mod remains;
mod states;
mod table;
mod traits;
mod versions;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;

use self::common::{Output, docs, no_lints};
pub use self::remains::without_class;
use crate::lower::Ir;
use crate::syntax::ModuleHead;
use crate::tokens::{Tree, group, is_member, replace, starts_with};

pub fn class(ir: &Ir) -> TokenStream {
    let parts: [fn(&Ir, &mut Output); 14] = [
        versions::generate,
        remains::generate,
        ids::generate,
        states::generate,
        layout::generate,
        abilities::generate,
        data::generate,
        frames::generate,
        engine::generate,
        dispatch::generate,
        table::generate,
        traits::generate,
        imports::generate,
        export::shape_macro,
    ];
    let mut out = Output::default();
    parts.iter().for_each(|part| part(ir, &mut out));

    let Output { module: visible, hidden, impls } = out;
    let (hidden, exports, quiet, private) =
        (one_module_down(hidden), export::hidden_exports(ir), no_lints(), ir.private());
    let (visibility, shadows) = (ir.is_open().then(|| quote!(pub)), lower_case_shadows(ir));
    let (outer_docs, inner_docs) = docs::state_tree(ir);
    let ModuleHead { attributes, inner_attributes, visibility: outer, keyword, name, braces } = &ir.head;
    let items = ir.items.iter().map(|item| &item.written);
    let body = quote! {
        #(#inner_attributes)*
        #inner_docs
        #(#items)*
        #visible

        #[doc(hidden)]
        #quiet
        #visibility mod __statekit {
            use super::*;
            #shadows
            #exports
            #hidden
        }

        #quiet
        const _: () = {
            use #private::{class::NoDerive as _, probe::NoDefault as _};
            #shadows
            #impls
        };
    };
    let (alias, body) = (export::import_parent(ir), group(Delimiter::Brace, braces.span(), body));
    quote!(#alias #(#attributes)* #outer_docs #outer #keyword #name #body)
}

/// A unit struct named `id` would turn each generated variable of that name into a pattern. A function does not.
fn lower_case_shadows(ir: &Ir) -> TokenStream {
    let states = ir.shape.states.iter().filter(|(_, state)| !state.name.starts_with(char::is_uppercase));
    let names = states.map(|(key, _)| ir.variant(key));
    quote!(#(fn #names() {})*)
}

/// Makes the user's `super::` and `self::` paths mean the same from the hidden module.
fn one_module_down(hidden: TokenStream) -> TokenStream {
    let moved = replace(hidden.clone(), &mut |tokens: &[TokenTree], at| {
        let token = &tokens[at];
        let is_relative =
            starts_with(&tokens[at + 1..], "::") && token.is_any(&["super", "self"]) && !is_member(&tokens[..at]);
        is_relative.then(|| {
            let (up, rest) = (Ident::new("super", token.span()), token.is("super").then(|| quote!(::#token)));
            quote!(#up #rest)
        })
    });
    moved.unwrap_or(hidden)
}
