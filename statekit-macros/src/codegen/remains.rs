//! What passes through: the members of blocks that are no handlers, and all of a module that is no class.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream};
use quote::{ToTokens, quote};

use super::common::{Output, View, no_lints};
use crate::analyze::Block;
use crate::diagnostic::warning;
use crate::lower::Ir;
use crate::shape::PartId;
use crate::syntax::{
    Attributes, Function, Impl, Item, Mentions, Module, ModuleHead, declare, is_lint, is_named, relaxed,
};
use crate::tokens::{group, name_of};

pub fn generate(ir: &Ir, out: &mut Output) {
    out.module.extend(of(ir, None));
    // A method that has a label's name, which has been reported. With this, its calls cause no more errors.
    let mut named = HashSet::new();
    for handler in ir.handlers.values().filter(|it| it.clashes && it.syntax.script.is_none() && ir.parent.is_none()) {
        let View { generics, object, bounds, .. } = View::named(ir, &ir.names[handler.naming]);
        let signature = &handler.syntax.signature;
        if named.insert(handler.syntax.name()) {
            out.impls.extend(quote!(impl #generics #object #bounds { pub #signature { ::core::unreachable!() } }));
        }
    }
}

/// What remains of the blocks of a part, or else of the class's module.
pub fn of(ir: &Ir, part: Option<PartId>) -> TokenStream {
    let of_block = |Block { syntax, naming, .. }: &Block| {
        let remainder = remainder(ir, syntax, *naming).or_else(|| use_of_type(ir, syntax, *naming));
        remainder.into_iter().chain(macro_warnings(syntax)).collect::<TokenStream>()
    };
    ir.blocks.iter().filter(|block| block.syntax.part == part).map(of_block).collect()
}

/// A part's versions name the class through an alias. With this, the import of what a block names is not unused.
fn use_of_type(ir: &Ir, block: &Impl, naming: usize) -> Option<TokenStream> {
    block.part.filter(|_| !block.is_for_self)?;
    let generics = declare(&block.generics.params);
    let bounds = ir.where_clause(&block.generics.predicates, ir.names[naming].kind.as_ref());
    let ty = &block.self_type;
    let quiet = no_lints();
    Some(quote!(#quiet const _: () = { fn __written #generics (_: &#ty) #bounds {} };))
}

/// Constants, functions without `self`, and the members of a real trait.
fn remainder(ir: &Ir, block: &Impl, naming: usize) -> Option<TokenStream> {
    let is_about_state =
        |it: &&syn::Attribute| block.state.is_some() && (is_named(it, "doc") || is_named(it, "deprecated"));
    let attributes: Vec<_> = block.attributes.iter().filter(|it| !is_about_state(it)).collect();
    if block.real_trait.is_none()
        && block.functions.is_empty()
        && block.others.is_empty()
        && attributes.iter().all(|it| is_lint(it) || is_named(it, "doc"))
    {
        return None;
    }
    let functions = block.functions.iter().map(
        |Function { attributes, visibility, signature, body, .. }| quote!(#(#attributes)* #visibility #signature #body),
    );
    let kind = ir.names[naming].kind.as_ref().filter(|kind| block.self_type.mentions(&kind.name()));
    let generics = declare(&block.generics.params);
    let of_class = ir.names[naming].predicates.iter().filter(|_| block.is_for_self);
    let bounds = ir.where_clause(block.generics.predicates.iter().chain(of_class), kind);
    let attributes = attributes.into_iter().map(relaxed);
    let real_trait = block.real_trait.iter();
    let ty = if block.is_for_self { &ir.names[naming].object } else { &block.self_type };
    let others = &block.others;
    Some(quote!(#(#attributes)* impl #generics #(#real_trait for)* #ty #bounds { #others #(#functions)* }))
}

fn macro_warnings(block: &Impl) -> impl Iterator<Item = TokenStream> {
    block.macro_calls.iter().filter(|_| block.state.is_some()).map(|(attributes, span)| {
        let message = "statekit cannot see what this macro makes, so those functions are plain methods and no versions of \
                       this state; write them out, or put the macro around the whole module";
        let conditions = attributes.iter().filter(|it| is_named(it, "cfg"));
        let lints = block.attributes.lints().chain(attributes.lints()).map(relaxed);
        let warning = warning(*span, message);
        quote!(#(#conditions)* #(#lints)* const _: () = #warning;)
    })
}

/// What is left to emit of a module that no class can be made of: its other items, and a type for each state.
pub fn without_class(Module { head, items }: &Module, for_parts: &TokenStream) -> TokenStream {
    let items = items_without_class(items);
    let ModuleHead { attributes, inner_attributes, visibility, keyword, name, braces } = head;
    let body = group(Delimiter::Brace, braces.span(), quote!(#(#inner_attributes)* #(#items)* #for_parts));
    quote!(#[allow(unused, missing_docs)] #(#attributes)* #visibility #keyword #name #body)
}

pub fn items_without_class(items: &[Item]) -> Vec<TokenStream> {
    let types = items.iter().filter_map(|item| if let Item::Type(ty) = item { Some(name_of(&ty.ident)) } else { None });
    let mut declared: HashSet<_> = types.collect();
    let items = items.iter().filter_map(|item| match item {
        Item::Other(other) => Some(other.written.clone()),
        Item::Type(ty) => Some(ty.to_token_stream()),
        Item::Impl(block) => block
            .state
            .as_ref()
            .filter(|(name, _)| declared.insert(name_of(name)))
            .map(|(name, _)| quote!(pub struct #name;)),
    });
    items.collect()
}
