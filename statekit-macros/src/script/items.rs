//! Moves to the top of a script the items that cannot be repeated.
//!
//! Each piece of a block that waits repeats that block's items, which keeps them in scope there and only there. But a
//! `static` must be one on both sides of a wait, and an `impl` for a type from outside can be written only once.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Item, Stmt, parse_quote};

use super::effects::Script;
use super::uses::declared_by;
use super::waits::block_waits;
use crate::diagnostic::Errors;
use crate::syntax::last_segment;
use crate::tokens::{Tree, find, mentions};

pub fn hoist(body: &mut Block, script: &Script, errors: &mut Errors) -> TokenStream {
    let top = items(body).flat_map(declared_by).cloned().collect();
    let mut hoister =
        Hoister { script, errors, hoisted: TokenStream::new(), taken: top, renamed: 0, wanted: HashSet::new() };
    visit_mut::visit_block_mut(&mut hoister, body);
    hoister.hoisted
}

fn items(block: &Block) -> impl Iterator<Item = &Item> {
    block.stmts.iter().filter_map(|statement| if let Stmt::Item(item) = statement { Some(item) } else { None })
}

fn words(item: &Item) -> HashSet<Ident> {
    let mut words = HashSet::new();
    find(item.to_token_stream(), &mut |tokens, at| {
        words.extend(tokens[at].ident().cloned());
        false
    });
    words
}

/// Whether a second copy would not be the same as the first. No value of a local type passes from piece to piece, so
/// such a type can be repeated.
fn is_singular(item: &Item, own_names: &[&Ident]) -> bool {
    let is_static = |tokens: &[_], at: usize| {
        Tree::is(&tokens[at], "static") && (at == 0 || !Tree::is_punct(&tokens[at - 1], '\''))
    };
    let is_own = |name: &Ident| own_names.contains(&name);
    match item {
        Item::Macro(_) => false,
        Item::Impl(block) if !last_segment(&block.self_ty).is_some_and(|(name, _)| is_own(name)) => {
            !block.trait_.as_ref().is_some_and(|(path, _)| path.segments.last().is_some_and(|last| is_own(&last.ident)))
        }
        _ => find(item.to_token_stream(), &mut |tokens: &[proc_macro2::TokenTree], at| is_static(tokens, at)).is_some(),
    }
}

struct Hoister<'s, 'a> {
    script: &'s Script<'a>,
    errors: &'s mut Errors,
    hoisted: TokenStream,
    /// The names at the top of the script.
    taken: Vec<Ident>,
    renamed: usize,
    /// The words in what has moved out of inner blocks. An item of one of those names has to follow.
    wanted: HashSet<Ident>,
}

impl Hoister<'_, '_> {
    /// Which of the block's statements move: the singular items, what those name, and the `impl`s of that.
    fn moving(&mut self, block: &Block) -> Vec<bool> {
        let own_names: Vec<_> = items(block).flat_map(declared_by).collect();
        let mut moving = vec![false; block.stmts.len()];
        let mut moved_names = Vec::new();
        loop {
            let next = block.stmts.iter().enumerate().find_map(|(place, statement)| match statement {
                Stmt::Item(item) if !moving[place] => {
                    let is_wanted = declared_by(item).into_iter().any(|name| self.wanted.contains(name));
                    let follows = matches!(item, Item::Impl(_))
                        && moved_names.iter().any(|name: &String| mentions(item.to_token_stream(), name));
                    (is_wanted || follows || is_singular(item, &own_names)).then_some((place, item))
                }
                _ => None,
            });
            let Some((place, item)) = next else { return moving };
            moving[place] = true;
            moved_names.extend(declared_by(item).into_iter().map(Ident::to_string));
            self.wanted.extend(words(item).into_iter().filter(|word| !declared_by(item).contains(&word)));
        }
    }

    /// Gives what takes the item's place.
    fn move_up(&mut self, mut item: Item) -> Option<Stmt> {
        let own_name = match &mut item {
            Item::Static(syn::ItemStatic { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. }) => Some(ident),
            _ => None,
        };
        if let Some(name) = own_name.filter(|name| !self.wanted.contains(name)) {
            self.renamed += 1;
            let written = std::mem::replace(name, format_ident!("__item_{}", self.renamed));
            let name = name.clone();
            if let Item::Fn(function) = &mut item {
                function.block.stmts.insert(0, parse_quote!(#[allow(unused_imports)] use #name as #written;));
            }
            self.hoisted.extend(quote!(#[allow(non_upper_case_globals)] #item));
            return Some(parse_quote!(use #name as #written;));
        }
        for name in declared_by(&item) {
            if self.taken.contains(name) {
                let message = format!(
                    "`{name}` must be the same on both sides of a wait, so it belongs to the whole script, which has \
                     another item of this name; rename one"
                );
                self.errors.at(name.span(), message);
                return None;
            }
            self.taken.push(name.clone());
        }
        item.to_tokens(&mut self.hoisted);
        None
    }
}

impl VisitMut for Hoister<'_, '_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let outer = std::mem::take(&mut self.wanted);
        visit_mut::visit_block_mut(self, block);
        if items(block).next().is_some() && block_waits(self.script, block) {
            let moving = self.moving(block);
            for (statement, moves) in std::mem::take(&mut block.stmts).into_iter().zip(moving) {
                block.stmts.extend(match statement {
                    Stmt::Item(item) if moves => self.move_up(item),
                    _ => Some(statement),
                });
            }
        }
        self.wanted.extend(outer);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
