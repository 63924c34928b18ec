use std::collections::HashSet;

use proc_macro2::Ident;

use crate::diagnostic::Errors;
use crate::limits;
use crate::shape::{Hook, Shape};
use crate::syntax::{Function, Item};
use crate::tokens::name_of;

/// Refuses a class that is too large, before any work that grows faster than it does.
pub fn fits(parent: &Shape, items: &[Item], module: &Ident, errors: &mut Errors) -> bool {
    let blocks = || items.iter().filter_map(Item::as_impl);
    let own_states = blocks().filter_map(|block| block.state.as_ref()).map(|(name, _)| name_of(name));
    let states: HashSet<_> = parent.states.values().map(|state| state.name.clone()).chain(own_states).collect();
    let inherited = parent.functions.values().skip(Hook::ALL.len()).map(|function| function.name.clone());
    let functions: HashSet<_> = inherited.chain(blocks().flat_map(|it| &it.functions).map(Function::name)).collect();

    let sizes = [
        (parent.classes.len() + 1, limits::CLASSES, "levels of classes"),
        (states.len(), limits::STATES, "states"),
        (functions.len(), limits::FUNCTIONS, "functions"),
        (parent.blocks.len() + blocks().count(), limits::NUMBERED, "blocks"),
    ];
    let excess = sizes.into_iter().find(|(size, limit, _)| size > limit);
    if let Some((size, limit, what)) = excess {
        errors.at(module.span(), limits::exceeded(size, what, limit));
    }
    excess.is_none()
}
