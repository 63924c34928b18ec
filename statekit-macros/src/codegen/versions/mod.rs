//! Each handler's body, as a method of a hidden trait.
//!
//! A trait, because a subclass in another crate can have no inherent methods, and because editors can be told to
//! leave a trait's methods out of completion.

mod calls;
mod frames;
mod pieces;
mod script;
mod waits;
mod writer;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, Signature, Visibility};

use super::common::signature::{FOR_CALLERS, method};
use super::common::{Method, Output, View, empty, inline_hint};
use crate::analyze::{Handler, HandlerId};
use crate::lower::{Class, Ir, Route};
use crate::shape::{BlockId, FunctionId, Length, PartId, Role};
use crate::syntax::{Attributes, is_named, relaxed};
use crate::tokens::{Tree, find, is_member, starts_with};

pub fn generate(ir: &Ir, out: &mut Output) {
    // rustc rejects this attribute under `no_implicit_prelude`, and warns of it in a `cfg_attr` despite `allow`.
    out.hidden.extend(quote! {
        #[cfg(rust_analyzer)]
        macro_rules! unlisted { ($item:item) => { #[rust_analyzer::completions(ignore_methods)] $item }; }
        #[cfg(not(rust_analyzer))]
        macro_rules! unlisted { ($($item:tt)*) => { $($item)* }; }
    });
    let mut by_naming = vec![TokenStream::new(); ir.names.len()];
    for (id, handler) in versions(ir) {
        let declaration = method(&ir.namings[handler.naming].qualified(&ir.versions[id].own), &name_of_version(ir, id));
        by_naming[handler.naming].extend(quote!(#declaration;));
    }
    for (block, naming, _) in computed_afters(ir) {
        let name = Class::after_name(block);
        let context = after_context(ir, naming, &quote!(_));
        by_naming[naming].extend(quote!(fn #name(&self, #context) -> ::core::primitive::f32;));
    }
    by_naming[0].extend(declared_entries(ir));
    for (naming, declared) in by_naming.into_iter().enumerate() {
        let view = View::named(ir, &ir.names[naming]);
        let name = Class::versions_trait(naming);
        let generics = &view.generics;
        let bounds = view.spell(&view.bounds);
        let declared = view.spell(declared);
        out.hidden.extend(quote!(unlisted! { pub trait #name #generics #bounds { #declared } }));
    }
    out.module.extend(definitions(ir, None));
}

/// The impls of the hidden traits that stand in a part, or else in the class's module.
pub fn definitions(ir: &Ir, part: Option<PartId>) -> TokenStream {
    let is_here = |naming: usize| ir.naming_parts[naming] == part;
    let mut by_naming = vec![TokenStream::new(); ir.names.len()];
    for (id, handler) in versions(ir).filter(|(_, handler)| is_here(handler.naming)) {
        by_naming[handler.naming].extend(version(ir, id));
    }
    for (block, naming, seconds) in computed_afters(ir).filter(|&(_, naming, _)| is_here(naming)) {
        by_naming[naming].extend(after(ir, block, naming, seconds));
    }
    if is_here(0) {
        let entries = latent_functions(ir).map(|(function, first)| {
            Method::new(ir, function, first)
                .definition(&Visibility::Inherited, &ir.latent_entry(function, Span::call_site()))
        });
        by_naming[0].extend(entries);
    }
    let in_impl = |(naming, defined)| {
        let View { generics, arguments, object, bounds } = View::named(ir, &ir.names[naming]);
        let name = Class::versions_trait(naming);
        quote!(impl #generics __statekit::#name #arguments for #object #bounds { #defined })
    };
    by_naming.into_iter().enumerate().filter(|&(naming, _)| is_here(naming)).map(in_impl).collect()
}

/// The handlers that are not their function's method itself.
fn versions(ir: &Ir) -> impl Iterator<Item = (HandlerId, &Handler)> {
    ir.handlers.iter().filter(|(_, handler)| handler.function.is_none_or(|it| ir.routes[it] != Route::Direct))
}

fn name_of_version(ir: &Ir, id: HandlerId) -> Ident {
    let handler = &ir.handlers[id];
    match handler.function {
        Some(function) => ir.version_name(Some(handler.block), function, handler.syntax.span()),
        None => format_ident!("__refused_{}", id.0),
    }
}

fn version(ir: &Ir, id: HandlerId) -> TokenStream {
    let handler = &ir.handlers[id];
    let version = &ir.versions[id];
    let written = &handler.syntax.attributes;

    // The first declaration's `inline` is about calls of the function, so it goes on the method.
    let is_first = handler
        .function
        .is_some_and(|it| ir.shape.functions[it].role == Role::Method && ir.declarations.get(&it) == Some(&id));
    let is_own = |it: &&syn::Attribute| {
        !(FOR_CALLERS.iter().any(|name| is_named(it, name)) || is_first && is_named(it, "inline"))
    };
    let attributes = written.iter().filter(is_own).map(relaxed);
    let has_hint = written.named("cold").is_some() || !is_first && written.named("inline").is_some();
    let inline = (!has_hint).then(|| inline_hint(ir, handler));
    let (lints, script) = script::statements(ir, handler, version).unzip();
    let signature = Signature { ident: name_of_version(ir, id), constness: None, ..version.own.clone() };
    let body = version.braces(handler, script);
    quote!(#inline #lints #(#attributes)* #signature #body)
}

/// Each with its naming and its seconds.
fn computed_afters(ir: &Ir) -> impl Iterator<Item = (BlockId, usize, &Expr)> {
    ir.afters.iter().filter_map(|(block, seconds)| {
        let after = ir.shape.blocks[*block].after.as_ref().filter(|after| after.length == Length::Computed)?;
        Some((*block, after.naming, seconds))
    })
}

fn after_context(ir: &Ir, naming: usize, pattern: &TokenStream) -> Option<TokenStream> {
    let context = &ir.names[naming].context;
    ir.shape.context.as_ref().map(|_| quote!(#pattern: &mut #context))
}

fn after(ir: &Ir, block: BlockId, naming: usize, seconds: &Expr) -> TokenStream {
    // Each needs the span of its use, or it would not resolve in a class that `macro_rules!` wrote.
    let [this, cx] = ["self", "cx"].map(|name| {
        let is_item =
            |next: &[TokenTree]| starts_with(next, "::") || next.first().and_then(Tree::parentheses).is_some();
        let used = find(seconds.to_token_stream(), &mut |tokens, at| {
            tokens[at].is(name) && !is_member(&tokens[..at]) && !is_item(&tokens[at + 1..])
        });
        used.map(TokenTree::into_token_stream)
    });
    let name = Class::after_name(block);
    let this = this.unwrap_or_else(|| quote!(self));
    let context = after_context(ir, naming, &cx.unwrap_or_else(|| quote!(_)));
    let lints = ir.blocks.iter().filter(|it| it.id == block).flat_map(|it| it.syntax.attributes.lints()).map(relaxed);
    quote! {
        #[inline] #[allow(clippy::needless_pass_by_ref_mut)] #(#lints)*
        fn #name(&#this, #context) -> ::core::primitive::f32 { #seconds }
    }
}

/// Those that the class introduces, with their first declarations.
fn latent_functions(ir: &Ir) -> impl Iterator<Item = (FunctionId, HandlerId)> {
    let declarations = ir.declarations.iter().map(|(&function, &first)| (function, first));
    declarations
        .filter(|&(it, first)| ir.shape.functions[it].role == Role::Latent && ir.handlers[first].function.is_some())
}

/// What picks the version of each latent function, and the version that does nothing for each function whose `super`
/// calls can end there without a table.
fn declared_entries(ir: &Ir) -> TokenStream {
    let latent = latent_functions(ir).map(|(function, first)| {
        let declaration = method(&ir.versions[first].canonical, &ir.latent_entry(function, Span::call_site()));
        quote!(#declaration;)
    });
    let can_be_empty =
        ir.declarations.iter().filter(|(it, _)| ir.routes[**it] == Route::Match && ir.has_empty_site(**it));
    let empty = can_be_empty.map(|(&function, &first)| {
        let signature = method(&ir.versions[first].canonical, &ir.version_name(None, function, Span::call_site()));
        let empty = empty(ir, first);
        quote!(#[inline] #signature { #empty })
    });
    latent.chain(empty).collect()
}
