//! Pairs states with the structs that are their data.

use syn::DeriveInput;

use super::checker::Checker;
use super::header::push_new;
use super::model::Block;
use crate::shape::{Data, PartId};
use crate::syntax::{Generics, Other};
use crate::tokens::name_of;

pub fn pair_with_states(checker: &mut Checker, types: Vec<(DeriveInput, Option<PartId>)>, blocks: &[Block]) {
    for (ty, part) in types {
        let key = checker.model.state(&ty.ident);
        if key.is_some_and(|key| checker.is_inherited(key)) {
            let message = format!(
                "a subclass cannot give the inherited state `{}` data; keep it in the subclass's struct, or in a \
                 new state that extends this one",
                name_of(&ty.ident)
            );
            checker.errors.at(ty.ident.span(), message);
        }
        let paired = key.and_then(|key| checker.model.states.get(&key)).filter(|own| own.data.is_some());
        if let Some(other) = paired.map(|own| own.data_part).filter(|&other| other != part) {
            let place = checker.model.place_of(other);
            checker.errors.at(ty.ident.span(), format!("`{}` has its data in {place} already; keep one", ty.ident));
        }
        let Some(key) = key.filter(|key| checker.model.states.get(key).is_some_and(|own| own.data.is_none())) else {
            checker.model.items_mut(part).push(Other::from(&ty));
            continue;
        };
        checker.model.shape.states[key].data = params(checker, &ty).map(|params| Data { params, has_default: false });
        checker.model.states.entry(key).and_modify(|own| {
            own.data = Some(ty);
            own.data_part = part;
        });
    }

    let model = &mut checker.model;
    for (name, options) in blocks.iter().filter_map(Block::options) {
        let (Some(span), Some(key)) = (options.default_data, model.state(name)) else { continue };
        if let Some(data) = &mut model.shape.states[key].data {
            data.has_default = true;
        } else if model.states.get(&key).is_none_or(|own| own.data.is_none()) {
            checker
                .errors
                .at(span, format!("`{0}` has no data; add `struct {0}`, or remove `default_data`", name_of(name)));
        }
    }
}

/// Finds each of the data's generic parameters among the class's, and takes over their bounds.
fn params(checker: &mut Checker, ty: &DeriveInput) -> Option<Vec<usize>> {
    let generics = Generics::of(&ty.generics);
    let header = &mut checker.model.header;
    let mut places = Vec::new();
    for param in &generics.params {
        let name = param.name();
        let Some(place) = header.params.iter().position(|own| own.name() == name) else {
            let message = if header.kind.as_ref().is_some_and(|kind| kind.name() == name) {
                "state data cannot depend on the subclass; keep such fields in the subclass's struct".to_owned()
            } else {
                format!(
                    "state data can only be generic over its class's parameters, and `{name}` is not one; use the \
                     name that the class's blocks use"
                )
            };
            checker.errors.over(param, message);
            return None;
        };
        places.push(place);
    }
    for predicate in &generics.predicates {
        push_new(&mut header.predicates, predicate);
        push_new(&mut header.storage_predicates, predicate);
    }
    Some(places)
}
