//! A module that `#[part]` is on.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Path;

use super::config::Config;
use super::heads::Head;
use super::imports::Imports;
use super::tree::{Item, Module};
use crate::tokens::{Tree, group, name_of, trees};

/// A part as its class is handed it.
pub struct Part {
    /// As the class names it.
    pub listed: Path,
    /// The class's module, unless it is for any class.
    pub of: Option<Path>,
    pub module: Module,
    pub imports: Imports,
}

impl Part {
    pub fn new(listed: Path, of: Option<Path>, module: Module, config: &Config) -> Self {
        Self { listed, of, imports: Imports::of(&module, config), module }
    }
}

/// Where an item of a shared part belongs.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// There is one of it, in the part's own module.
    Part,
    /// Each class has a copy: the blocks, and the data of states with its `impl`s.
    EachClass,
    /// A `macro_rules!`, which no path leads to.
    Both,
}

/// By item.
pub fn owners(module: &Module) -> Vec<Owner> {
    let states = module.items.iter().filter_map(|item| item.as_impl()?.state.as_ref());
    let states: HashSet<_> = states.map(|(name, _)| name_of(name)).collect();
    let names_state =
        |head: &Head| head.signature().iter().filter_map(Tree::ident).any(|it| states.contains(&name_of(it)));
    let of_tokens = |item: &TokenStream| match Head::of(item) {
        Some(head) if head.starts_with("macro_rules") => Owner::Both,
        Some(head) if head.starts_with("impl") && names_state(&head) => Owner::EachClass,
        _ => Owner::Part,
    };
    let owner = |item: &Item| match item {
        Item::Impl(block) if block.is_for_self || block.state.is_some() => Owner::EachClass,
        Item::Impl(other) => of_tokens(&other.written),
        Item::Type(ty) if states.contains(&name_of(&ty.ident)) => Owner::EachClass,
        Item::Type(_) => Owner::Part,
        Item::Other(other) => of_tokens(&other.written),
    };
    module.items.iter().map(owner).collect()
}

/// The items with nothing between the braces of their functions.
pub fn without_bodies(items: TokenStream) -> TokenStream {
    let tokens = trees(items);
    let mut is_in_function = false;
    let emptied = |(at, token): (usize, &TokenTree)| {
        let next = tokens.get(at + 1);
        is_in_function |= token.is("fn") && next.is_some_and(|name| name.ident().is_some());
        is_in_function &= !token.is_punct(';');
        let is_argument = next.is_some_and(|next| next.is_punct('>') || next.is_punct(','));
        let Some(braces) = token.braces().filter(|_| !is_argument) else { return token.to_token_stream() };
        let inside =
            if std::mem::take(&mut is_in_function) { TokenStream::new() } else { without_bodies(braces.stream()) };
        group(Delimiter::Brace, braces.span(), inside).into_token_stream()
    };
    tokens.iter().enumerate().map(emptied).collect()
}
