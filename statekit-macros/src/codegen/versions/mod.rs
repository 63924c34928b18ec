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

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Signature, Visibility};

use super::common::signature::{FOR_CALLERS, method};
use super::common::{Method, Output, View, empty, inline_hint};
use crate::analyze::HandlerId;
use crate::lower::{Class, Ir, Route};
use crate::shape::Role;
use crate::syntax::{Attributes, is_named, relaxed};
use crate::tokens::{Tree, find, is_member, starts_with};

/// The methods of one hidden trait.
#[derive(Default, Clone)]
struct Methods {
    declared: TokenStream,
    defined: TokenStream,
}

pub fn generate(ir: &Ir, out: &mut Output) {
    let mut by_naming = vec![Methods::default(); ir.names.len()];
    for (id, handler) in ir.handlers.iter() {
        if handler.function.is_none_or(|function| ir.routes[function] != Route::Direct) {
            version(ir, id, &mut by_naming[handler.naming]);
        }
    }
    afters(ir, &mut by_naming);
    entries(ir, &mut by_naming[0]);

    // rustc rejects this attribute under `no_implicit_prelude`, and warns of it in a `cfg_attr` despite `allow`.
    out.hidden.extend(quote! {
        #[cfg(rust_analyzer)]
        macro_rules! unlisted { ($item:item) => { #[rust_analyzer::completions(ignore_methods)] $item }; }
        #[cfg(not(rust_analyzer))]
        macro_rules! unlisted { ($($item:tt)*) => { $($item)* }; }
    });
    for (naming, Methods { declared, defined }) in by_naming.into_iter().enumerate() {
        let (view, name) = (View::named(ir, &ir.names[naming]), Class::versions_trait(naming));
        let View { generics, arguments, object, bounds } = &view;
        let (hidden_bounds, declared) = (view.spell(bounds), view.spell(declared));
        out.hidden.extend(quote!(unlisted! { pub trait #name #generics #hidden_bounds { #declared } }));
        out.module.extend(quote!(impl #generics __statekit::#name #arguments for #object #bounds { #defined }));
    }
}

fn version(ir: &Ir, id: HandlerId, methods: &mut Methods) {
    let (handler, version) = (&ir.handlers[id], &ir.versions[id]);
    let (written, ident) = (
        &handler.syntax.attributes,
        match handler.function {
            Some(function) => ir.version_name(Some(handler.block), function, handler.syntax.span()),
            None => format_ident!("__refused_{}", id.0),
        },
    );
    let declaration = method(&version.own, &ident);
    methods.declared.extend(quote!(#declaration;));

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
    let (signature, body) =
        (Signature { ident, constness: None, ..version.own.clone() }, version.braces(handler, script));
    methods.defined.extend(quote!(#inline #lints #(#attributes)* #signature #body));
}

fn afters(ir: &Ir, by_naming: &mut [Methods]) {
    let is_computed = |block| ir.candidates.after_number(block).is_some_and(|it| ir.candidates.afters[it].is_computed);
    for (block, seconds) in ir.afters.iter().filter(|(block, _)| is_computed(*block)) {
        // Each needs the span of its use, or it would not resolve in a class that `macro_rules!` wrote.
        let [this, cx] = ["self", "cx"].map(|name| {
            let is_item =
                |next: &[TokenTree]| starts_with(next, "::") || next.first().and_then(Tree::parentheses).is_some();
            let used = find(seconds.to_token_stream(), &mut |tokens, at| {
                tokens[at].is(name) && !is_member(&tokens[..at]) && !is_item(&tokens[at + 1..])
            });
            used.map(TokenTree::into_token_stream)
        });
        let (name, naming) =
            (Class::after_name(*block), ir.shape.blocks[*block].after.as_ref().map_or(0, |it| it.naming));
        let (this, cx, context) =
            (this.unwrap_or_else(|| quote!(self)), cx.unwrap_or_else(|| quote!(_)), &ir.names[naming].context);
        let [declared, context] =
            [quote!(_), cx].map(|cx| ir.shape.context.as_ref().map(|_| quote!(#cx: &mut #context)));

        let lints =
            ir.blocks.iter().filter(|it| it.id == *block).flat_map(|it| it.syntax.attributes.lints()).map(relaxed);
        by_naming[naming].declared.extend(quote!(fn #name(&self, #declared) -> ::core::primitive::f32;));
        by_naming[naming].defined.extend(quote! {
            #[inline] #[allow(clippy::needless_pass_by_ref_mut)] #(#lints)*
            fn #name(&#this, #context) -> ::core::primitive::f32 { #seconds }
        });
    }
}

/// What picks the version of each latent function, and the version that does nothing for each function whose `super`
/// calls can end there without a table.
fn entries(ir: &Ir, methods: &mut Methods) {
    for (&function, &first) in &ir.declarations {
        let signature = &ir.versions[first].canonical;
        if ir.shape.functions[function].role == Role::Latent && ir.handlers[first].function.is_some() {
            let name = ir.latent_entry(function, Span::call_site());
            let declaration = method(signature, &name);
            methods.declared.extend(quote!(#declaration;));
            methods.defined.extend(Method::new(ir, function, first).definition(&Visibility::Inherited, &name));
        }
        if ir.routes[function] == Route::Match && ir.has_empty_site(function) {
            let (signature, empty) =
                (method(signature, &ir.version_name(None, function, Span::call_site())), empty(ir, first));
            methods.declared.extend(quote!(#[inline] #signature { #empty }));
        }
    }
}
