//! Lets the modules of one class see what is private in each other.
//!
//! Rust has no visibility for a set of modules, so that becomes `pub(crate)`. This comes after every rule that asks
//! whether a function is private.

use proc_macro2::{Delimiter, Group};
use syn::{Visibility, parse_quote};

use crate::analyze::model::Model;
use crate::shape::PartId;
use crate::syntax::{widen, widen_type, widened, widened_members};

pub fn open_up(model: &mut Model) {
    let wide: Visibility = parse_quote!(pub(crate));
    // A shared part's code stands inside the class's module, and sees all of that.
    let has_own_parts = model.has_own_parts();
    let is_opened = |part: Option<PartId>| has_own_parts || part.is_some();

    for handler in model.handlers.values_mut() {
        let part = model.naming_parts[handler.naming];
        let function = &mut handler.syntax;
        if is_opened(part) {
            widen(&mut function.attributes, &mut function.visibility, &wide);
        }
        // A class need not use all that a shared part offers.
        if part.is_some_and(|part| model.parts[part].is_shared) {
            function.attributes.push(parse_quote!(#[allow(dead_code)]));
        }
    }
    let blocks = model.blocks.iter_mut().map(|block| &mut block.syntax);
    for block in blocks.filter(|block| is_opened(block.part) && block.real_trait.is_none()) {
        block.functions.iter_mut().for_each(|it| widen(&mut it.attributes, &mut it.visibility, &wide));
        block.others = widened_members(&Group::new(Delimiter::Brace, block.others.clone()), &wide);
    }
    let states = model.states.values_mut().filter(|state| is_opened(state.data_part));
    states.filter_map(|state| state.data.as_mut()).for_each(|data| widen_type(data, &wide));
    let of_class = model.items.iter_mut().filter(|_| has_own_parts);
    for item in model.parts.values_mut().flat_map(|part| &mut part.items).chain(of_class) {
        item.written = widened(&item.written, &wide);
    }
}
