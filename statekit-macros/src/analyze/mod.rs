//! Applies the rules of classes. Each mistake is reported once and then mended, so that the rest still compiles.

mod checker;
mod data;
mod functions;
mod header;
mod history;
mod hooks;
mod lengths;
mod limits;
mod marks;
mod model;
mod options;
mod parts;
mod reach;
mod regions;
mod scope;
mod signatures;
mod states;
mod transitions;

pub use checker::{unknown_function, unknown_state};
pub use lengths::kind_of_length;
pub use model::{Block, Handler, HandlerId, Model, OwnState, Part};
pub use reach::named_state;
pub use regions::out_of_reach;
pub use scope::forgotten_parent;
pub use signatures::lending_of;

use self::checker::Checker;
use crate::diagnostic::Errors;
use crate::shape::{Lookup, Shape};
use crate::syntax::{self, ClassOptions, Item, Module, Other};

/// `None` if there is no class to be made of the module.
pub fn class(
    options: ClassOptions,
    module: Module,
    parts: Vec<syntax::Part>,
    parent: Option<Shape>,
    errors: &mut Errors,
) -> Option<Model> {
    let Module { head, mut items } = module;
    let mut shape = parent.unwrap_or_default();
    let own_items = items.len();
    let listed = parts::listing::add(&mut items, parts, &shape, &head, errors);
    limits::fits(&shape, &items, &head.name, errors).then_some(())?;
    let found = header::find(&mut items, &listed, &options, &mut shape, &head.name, errors)?;
    let import = scope::missing_import(found.header.object(), &items[..own_items], errors);
    let mut checker = Checker::new(Model::new(head, shape, found.header, found.namings, listed.parts), errors);
    checker.model.items.extend(import);

    let mut impls = Vec::new();
    let mut types = Vec::new();
    for ((item, naming), part) in items.into_iter().zip(found.naming_of_items).zip(listed.homes) {
        match (item, naming) {
            (Item::Impl(block), Some(naming)) => impls.push((*block, naming)),
            (Item::Impl(other), None) => checker.model.items_mut(part).push(Other::unnamed(other.written)),
            (Item::Type(ty), _) => types.push((*ty, part)),
            (Item::Other(other), _) => checker.model.items_mut(part).push(other),
        }
    }

    options::check(&mut checker, options, &impls);
    parts::needs::check(&mut checker, &mut impls);
    parts::settling::settle(&mut checker, &mut impls);
    let mut blocks = states::declare_all(&mut checker, impls);
    regions::declare(&mut checker, &blocks);
    history::gather(&mut checker, &blocks);
    data::pair_with_states(&mut checker, types, &blocks);
    functions::gather(&mut checker, &mut blocks);
    marks::timers_and_switches(&mut checker);
    transitions::gather(&mut checker, &blocks);
    regions::results_in_one_line(&mut checker);
    functions::misspelt_overrides(&mut checker);
    reach::note_calls(&mut checker);

    let mut model = checker.model;
    model.lookup = Lookup::new(&model.shape);
    model.blocks = blocks;
    parts::privacy::open_up(&mut model);
    Some(model)
}
