use crate::errors::Errors;
use crate::limits;
use crate::lists::Listed;
use crate::model::numbered;
use crate::shape::{Hook, Shape};
use crate::syntax::Item;
use crate::tokens::Name;

/// Refuses a class that is too large, before any work that grows faster than it does.
pub fn fits(parent: &Shape, items: &[Item], module: &Name, errors: &mut Errors) -> bool {
    let mut states = parent.states.iter().map_list(|state| &state.name);
    let mut names = parent.functions.iter().skip(Hook::ALL.len()).map_list(|function| &function.name);
    let (mut blocks, mut positions) = (parent.blocks.len(), 0);
    for (_, _, script) in parent.scripts() {
        positions += script.waits.len() + 1;
    }
    for item in items {
        let Item::Impl(block) = item else { continue };
        blocks += 1;
        states.extend(block.state.as_ref().map(|(name, _)| &name.text));
        for function in &block.functions {
            names.push(&function.name.text);
            positions += function.script.as_ref().map_or(0, |script| script.waits().len() + 1);
        }
    }
    let distinct = |names: Vec<&String>| numbered(&mut names.into_iter()).len();

    let sizes = [
        (parent.classes.len() + 1, limits::CLASSES, "levels of classes"),
        (distinct(states), limits::STATES, "states"),
        (distinct(names), limits::FUNCTIONS, "functions"),
        (positions, limits::POSITIONS, "labels and waits"),
        (blocks, limits::NUMBERED, "blocks"),
    ];
    let excess = sizes.into_iter().find(|(size, limit, _)| size > limit);
    if let Some((size, limit, what)) = excess {
        let message =
            format!("this class has {size} {what}, counting its parents, and the limit is {limit}; split it up");
        errors.at(module.span(), message);
    }
    excess.is_none()
}
