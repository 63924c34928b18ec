//! Writes a lowered class out as Rust. Nothing here can fail. Its files share only what is in `common`.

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
mod parts;
mod remains;
mod states;
mod table;
mod traits;
mod versions;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;

use self::common::{Output, docs, no_lints};
pub use self::parts::{own as own_part, windows_name};
pub use self::remains::{items_without_class, without_class};
use crate::lower::Ir;
use crate::syntax::ModuleHead;
use crate::tokens::{Tree, group, is_member, replace, starts_with};

/// `for_parts` is what the module holds for parts to find it by.
pub fn class(ir: &Ir, for_parts: &TokenStream) -> TokenStream {
    let generators: [fn(&Ir, &mut Output); 15] = [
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
        parts::generate,
        export::shape_macro,
    ];
    let mut out = Output::default();
    generators.iter().for_each(|generate| generate(ir, &mut out));

    let Output { module: visible, hidden, impls } = out;
    let hidden = one_module_down(hidden);
    let exports = [export::hidden_exports(ir), parts::hidden_exports(ir)];
    let quiet = no_lints();
    let private = ir.private();
    let visibility = ir.is_open().then(|| quote!(pub)).or(ir.has_own_parts().then(|| quote!(pub(crate))));
    let shadows = lower_case_shadows(ir);
    let (outer_docs, inner_docs) = docs::state_tree(ir);
    let ModuleHead { attributes, inner_attributes, visibility: outer, keyword, name, braces } = &ir.head;
    let items = ir.items.iter().map(|item| &item.written);
    let body = quote! {
        #(#inner_attributes)*
        #inner_docs
        #(#items)*
        #visible
        #for_parts

        #[doc(hidden)]
        #quiet
        #visibility mod __statekit {
            use super::*;
            #shadows
            #(#exports)*
            #hidden
        }

        #quiet
        const _: () = {
            use #private::{class::NoDerive as _, probe::NoDefault as _};
            #shadows
            #impls
        };
    };
    let parent = export::import_parent(ir);
    let parts = parts::aliases(ir);
    let body = group(Delimiter::Brace, braces.span(), body);
    quote!(#parent #parts #(#attributes)* #outer_docs #outer #keyword #name #body)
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
            let up = Ident::new("super", token.span());
            let rest = token.is("super").then(|| quote!(::#token));
            quote!(#up #rest)
        })
    });
    moved.unwrap_or(hidden)
}
