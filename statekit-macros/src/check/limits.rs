use crate::errors::Errors;
use crate::limits;
use crate::shape::Shape;
use crate::syntax::Item;
use crate::tokens::Name;

/// Refuses a class that is too large, before any work that grows faster than it does.
pub fn fits(parent: &Shape, items: &[Item], module: &Name, errors: &mut Errors) -> bool {
    let blocks = || items.iter().filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None });
    let functions = || blocks().flat_map(|block| &block.functions);
    let count = |names: &mut dyn Iterator<Item = &String>| names.collect::<std::collections::HashSet<_>>().len();

    let states = blocks().filter_map(|block| Some(&block.state.as_ref()?.0.text));
    let states = count(&mut states.chain(parent.states.iter().map(|state| &state.name)));
    let names = parent.functions.iter().skip(crate::shape::Hook::ALL.len()).map(|function| &function.name);
    let names = count(&mut names.chain(functions().map(|function| &function.name.text)));
    let inherited = parent.scripts().into_iter().map(|(_, _, script)| script);
    let waits = functions().filter_map(|function| function.script.as_ref()).map(|script| script.waits().len());
    let positions = waits.chain(inherited.map(|script| script.waits.len())).map(|waits| waits + 1).sum();

    let sizes = [
        (parent.classes.len() + 1, limits::CLASSES, "levels of classes"),
        (states, limits::STATES, "states"),
        (names, limits::FUNCTIONS, "functions"),
        (positions, limits::POSITIONS, "labels and waits"),
        (parent.blocks.len() + blocks().count(), limits::NUMBERED, "blocks"),
    ];
    let excess = sizes.into_iter().find(|(size, limit, _)| size > limit);
    if let Some((size, limit, what)) = excess {
        let message =
            format!("this class has {size} {what}, counting its parents, and the limit is {limit}; split it up");
        errors.at(module.span(), message);
    }
    excess.is_none()
}
