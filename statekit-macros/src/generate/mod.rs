//! Writes a checked class out as Rust. Nothing here can fail.

mod arms;
mod call;
mod conformance;
mod data;
mod describe;
mod dispatch;
mod docs;
mod engine;
mod export;
mod ids;
mod kind;
mod layout;
mod params;
mod signature;
mod table;
mod traits;
mod versions;

use proc_macro2::{Delimiter, TokenStream};

pub use export::without_class;

use crate::model::Class;
use crate::shape::StateKey;
use crate::syntax::{Module, Tokens};
use crate::template::Part;
use crate::tokens::{Token, contains, group, replace, reread, starts_with, stream};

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

/// Makes the choices that several parts of the generated code, or subclasses, must agree on.
pub fn plan(class: &mut Class) {
    arms::mark(class);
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
    let visibility = class.is_open().then(|| code!(pub));
    let (outer_docs, inner_docs) = docs::state_tree(class, module);
    let (inner_attributes, items) = (&module.inner_attributes, &class.own.items);
    let body = code! {
        #inner_attributes
        #inner_docs
        #items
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
            use #private::{NoDefault as _, NoDerive as _};
            #impls
        };
    };
    let (attributes, head) = crate::parse::split_attributes(&module.head);
    let (attributes, head, name) = (stream(attributes), stream(head), &module.name);
    let (alias, body) = (export::import_parent(class, module), group(Delimiter::Brace, module.braces, body));
    code!(#alias #attributes #outer_docs #head #name #body)
}

fn no_lints() -> TokenStream {
    let clippy = no_clippy();
    code! {
        #[allow(
            warnings, unused, deprecated, unexpected_cfgs, nonstandard_style, private_bounds, private_interfaces,
            missing_debug_implementations, missing_copy_implementations, unreachable_pub,
            unnameable_types, unused_qualifications, unused_lifetimes, single_use_lifetimes, variant_size_differences
        )]
        #clippy
    }
}

fn no_clippy() -> TokenStream {
    code!(#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)])
}

/// Makes the user's `super::` and `self::` paths mean the same from the hidden module.
fn one_module_down(class: &Class, hidden: TokenStream) -> TokenStream {
    let is_relative = |tokens: &[Token]| contains(tokens, &|token| token.is_any(&["super", "self"]));
    let any_is_relative = |parts: &[Tokens]| parts.iter().any(|part| is_relative(part));
    if !class.own.handlers.iter().any(|handler| handler.syntax.signature_has(&is_relative))
        && !any_is_relative(&class.header.levels)
        && !any_is_relative(&class.header.predicates)
        && !class.context.as_deref().is_some_and(is_relative)
        && !is_relative(&class.runtime)
    {
        return hidden;
    }
    stream(&replace(&reread(hidden), &mut |tokens, at| {
        let token = &tokens[at];
        let is_first = at < 2 || !starts_with(&tokens[at - 2..], "::") || !tokens[at - 2].is_joint(':');
        let (up, rest) = (proc_macro2::Ident::new("super", token.span()), token.is("super").then(|| code!(::#token)));
        (token.is_any(&["super", "self"]) && is_first && starts_with(&tokens[at + 1..], "::"))
            .then(|| reread(code!(#up #rest)))
    }))
}

/// States that share a number, such as that of a block, or that have none.
type Group = (Option<usize>, Vec<StateKey>);

/// The states that have an id, grouped by `key`, each group where its first state is. The largest comes last.
fn group_states(class: &Class, key: &dyn Fn(StateKey) -> Option<usize>) -> Vec<Group> {
    let (mut groups, mut places) = (Vec::<Group>::new(), Vec::new());
    for state in class.shape.concrete() {
        let key = key(state);
        let slot = key.map_or(0, |key| key + 1);
        if places.len() <= slot {
            places.resize(slot + 1, usize::MAX);
        }
        if places[slot] == usize::MAX {
            places[slot] = groups.len();
            groups.push((key, Vec::new()));
        }
        groups[places[slot]].1.push(state);
    }
    if let Some(largest) = (0..groups.len()).max_by_key(|&group| groups[group].1.len()) {
        let largest = groups.remove(largest);
        groups.push(largest);
    }
    groups
}

/// A `match` on an id, with one arm for each group of states. The largest is `_`, and a lone one needs no `match`.
fn choose_by(
    class: &Class,
    id: &TokenStream,
    key: &dyn Fn(StateKey) -> Option<usize>,
    body: &dyn Fn(Option<usize>) -> TokenStream,
) -> TokenStream {
    let mut groups = group_states(class, key);
    let Some(otherwise) = groups.pop().map(|(key, _)| body(key)) else { return TokenStream::new() };
    if groups.is_empty() {
        return otherwise;
    }
    // A class may have ten thousand arms, so they are written straight into one stream.
    let (mut arms, prefix, arrow, comma) = (TokenStream::new(), class.id_prefix(), reread(code!(=>)), reread(code!(,)));
    for (key, states) in groups {
        class.write_any_of(&prefix, &states, &mut arms);
        arrow.write(&mut arms);
        arms.extend(body(key));
        comma.write(&mut arms);
    }
    code!(match #id { #arms _ => #otherwise, })
}

/// A number from a generated table, or the runtime's `NONE`.
fn or_none(value: Option<usize>) -> proc_macro2::Literal {
    crate::paths::number(value.unwrap_or(u16::MAX.into()))
}
