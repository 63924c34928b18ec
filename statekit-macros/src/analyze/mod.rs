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
mod reach;
mod regions;
mod scope;
mod signatures;
mod states;
mod transitions;

pub use checker::{unknown_function, unknown_state};
pub use lengths::kind_of_length;
pub use model::{Handler, HandlerId, Model, OwnState};
pub use reach::named_state;
pub use regions::out_of_reach;
pub use scope::forgotten_parent;
pub use signatures::lending_of;

use self::checker::Checker;
use crate::diagnostic::Errors;
use crate::shape::{Lookup, Shape};
use crate::syntax::{ClassOptions, Item, Module, Other};

/// `None` if there is no class to be made of the module.
pub fn class(options: ClassOptions, module: Module, parent: Option<Shape>, errors: &mut Errors) -> Option<Model> {
    let (Module { head, items }, mut shape) = (module, parent.unwrap_or_default());
    limits::fits(&shape, &items, &head.name, errors).then_some(())?;
    let found = header::find(&items, &options, &mut shape, &head.name, errors)?;
    let import = scope::missing_import(found.header.object(), &items, errors);

    let mut checker = Checker::new(Model::new(head, shape, found.header, found.namings), errors);
    checker.model.items.extend(import);
    let (mut impls, mut types) = (Vec::new(), Vec::new());
    for (item, naming) in items.into_iter().zip(found.naming_of_items) {
        match (item, naming) {
            (Item::Impl(block), Some(naming)) => impls.push((*block, naming)),
            (Item::Impl(other), None) => checker.model.items.push(Other::unnamed(other.written)),
            (Item::Type(ty), _) => types.push(*ty),
            (Item::Other(other), _) => checker.model.items.push(other),
        }
    }

    options::check(&mut checker, options, &impls);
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
    (model.lookup, model.blocks) = (Lookup::new(&model.shape), blocks);
    Some(model)
}
