//! Writes a checked class out as Rust. Nothing here can fail.

mod data;
mod describe;
mod dispatch;
mod docs;
mod engine;
mod export;
mod ids;
mod kind;
mod layout;
mod signature;
mod table;
mod traits;
mod versions;

use std::collections::HashMap;
use std::hash::Hash;

use proc_macro2::{Delimiter, TokenStream};
use quote::quote;

pub use export::without_class;

use crate::model::Class;
use crate::shape::StateKey;
use crate::syntax::Module;
use crate::tokens::{contains, group, replace, reread, starts_with, stream};

/// Generated code, by where it goes.
#[derive(Default)]
struct Output {
    /// In the user's module: all that users name, and their own code.
    module: TokenStream,
    /// In the hidden module `__statekit`: the types and traits that only generated code names.
    hidden: TokenStream,
    /// In an unnamed constant: impls that hold none of the user's code, so that lints can be off for all at once.
    impls: TokenStream,
}

/// Adds to the shape what subclasses must know of the code that is about to be generated.
pub fn complete_shape(class: &mut Class) {
    table::mark_probed(class);
    traits::mark_params(class);
}

pub fn class(class: &Class, module: &Module) -> TokenStream {
    let parts: [fn(&Class, &mut Output); 10] = [
        versions::generate,
        ids::generate,
        layout::generate,
        data::generate,
        engine::generate,
        dispatch::generate,
        kind::generate,
        table::generate,
        traits::generate,
        export::imports,
    ];
    let mut out = Output::default();
    for part in parts {
        part(class, &mut out);
    }

    let Output { module: visible, hidden, impls } = out;
    let (hidden, exports) = (one_module_down(class, hidden), export::hidden_exports(class, module));
    let (quiet, shape, private) = (no_lints(), export::shape_macro(class), class.private());
    let visibility = class.is_open().then(|| quote!(pub));
    let (outer_docs, inner_docs) = docs::state_tree(class, module);
    let (inner_attributes, items) = (stream(&module.inner_attributes), class.own.items.iter().map(|it| stream(it)));
    let body = quote! {
        #inner_attributes
        #inner_docs
        #(#items)*
        #visible
        #shape

        #[doc(hidden)]
        #quiet
        #visibility mod __statekit {
            use super::*;
            #exports
            #hidden
        }

        #quiet
        const _: () = {
            use #private::NoDefault as _;
            #impls
        };
    };
    let (attributes, head) = crate::parse::split_attributes(&module.head);
    let (attributes, head, name) = (stream(attributes), stream(head), &module.name);
    let (alias, body) = (export::import_parent(class, module), group(Delimiter::Brace, module.braces, body));
    quote!(#alias #attributes #outer_docs #head #name #body)
}

fn no_lints() -> TokenStream {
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

fn no_clippy() -> TokenStream {
    quote!(#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)])
}

/// Makes the user's `super::` and `self::` paths mean the same from the hidden module.
fn one_module_down(class: &Class, hidden: TokenStream) -> TokenStream {
    let is_relative = |tokens: &[_]| contains(tokens, &|token| token.is_any(&["super", "self"]));
    let signatures =
        class.own.handlers.iter().map(|handler| &handler.syntax).flat_map(|function| {
            function.types().chain([function.written_generics.as_slice(), &function.where_clause])
        });
    let header =
        class.header.levels.iter().chain(&class.header.predicates).chain(&class.context).chain([&class.runtime]);
    if !header.map(Vec::as_slice).chain(signatures).any(is_relative) {
        return hidden;
    }
    stream(&replace(&reread(hidden), &mut |tokens, at| {
        let token = &tokens[at];
        let is_first = at < 2 || !starts_with(&tokens[at - 2..], "::") || !tokens[at - 2].is_joint(':');
        let (up, rest) = (proc_macro2::Ident::new("super", token.span()), token.is("super").then(|| quote!(::#token)));
        (token.is_any(&["super", "self"]) && is_first && starts_with(&tokens[at + 1..], "::"))
            .then(|| reread(quote!(#up #rest)))
    }))
}

/// The states that have an id, grouped by `key`, each group where its first state is.
fn group_states<K: Clone + Eq + Hash>(class: &Class, key: &dyn Fn(StateKey) -> K) -> Vec<(K, Vec<StateKey>)> {
    let (mut groups, mut places) = (Vec::<(K, Vec<StateKey>)>::new(), HashMap::new());
    for state in class.shape.concrete() {
        let key = key(state);
        let place = *places.entry(key.clone()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(state);
    }
    groups
}

/// A `match` on an id, with one arm for each group. The largest is `_`, and a lone one needs no `match`.
fn choose(class: &Class, id: &TokenStream, mut arms: Vec<(TokenStream, Vec<StateKey>)>) -> TokenStream {
    let largest = (0..arms.len()).max_by_key(|&arm| arms[arm].1.len());
    let Some((otherwise, _)) = largest.map(|largest| arms.remove(largest)) else { return TokenStream::new() };
    if arms.is_empty() {
        return otherwise;
    }
    let (bodies, patterns) = (arms.iter().map(|(body, _)| body), arms.iter().map(|(_, states)| class.any_of(states)));
    quote!(match #id { #(#patterns => #bodies,)* _ => #otherwise, })
}

/// [`choose`] among the states grouped by an optional number, such as a block.
fn choose_by(
    class: &Class,
    id: &TokenStream,
    key: &dyn Fn(StateKey) -> Option<usize>,
    body: &dyn Fn(Option<usize>) -> TokenStream,
) -> TokenStream {
    choose(class, id, group_states(class, key).into_iter().map(|(key, states)| (body(key), states)).collect())
}

/// A number from a generated table, or the runtime's `NONE`.
fn or_none(value: Option<usize>) -> proc_macro2::Literal {
    crate::paths::number(value.unwrap_or(u16::MAX.into()))
}
