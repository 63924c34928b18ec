//! Pairs states with the structs that are their data.

use super::header::push_new;
use super::{Checker, Written};
use crate::shape::Data;
use crate::syntax::TypeItem;

impl Checker<'_> {
    pub(super) fn data(&mut self, types: Vec<TypeItem>, blocks: &[Written]) {
        for ty in types {
            let key = self.names.states.get(&ty.name.text).copied();
            let place = self.own.states.iter().position(|state| Some(state.key) == key && state.data.is_none());
            if key.is_some_and(|key| self.is_inherited(key)) {
                let message = format!(
                    "a subclass cannot give the inherited state `{}` data; keep it in the subclass's struct, or in a \
                     new state that extends this one",
                    ty.name.text
                );
                self.errors.at(ty.name.span(), message);
            }
            let Some(place) = place else {
                self.own.items.push([ty.attributes, ty.visibility, ty.rest].concat());
                continue;
            };
            let state = self.own.states[place].key;
            self.shape.states[state].data = self.data_params(&ty).map(|params| Data { params, has_default: false });
            self.own.states[place].data = Some(ty);
        }

        for (name, options) in blocks.iter().filter_map(Written::options) {
            let (Some(span), key) = (options.default_data, self.names.states[&name.text]) else { continue };
            if let Some(data) = &mut self.shape.states[key].data {
                data.has_default = true;
            } else if !self.own.states.iter().any(|state| state.key == key && state.data.is_some()) {
                self.errors
                    .at(span, format!("`{0}` has no data; add `struct {0}`, or remove `default_data`", name.text));
            }
        }
    }

    /// Finds each of the data's generic parameters among the class's, and takes over their bounds.
    fn data_params(&mut self, ty: &TypeItem) -> Option<Vec<usize>> {
        let mut params = Vec::new();
        for param in &ty.generics.params {
            let Some(place) = self.header.params.iter().position(|own| own.name == param.name) else {
                let message = if self.header.kind.as_ref().is_some_and(|kind| kind.name == param.name) {
                    "state data cannot depend on the subclass; keep such fields in the subclass's struct".to_owned()
                } else {
                    format!(
                        "state data can only be generic over its class's parameters, and `{}` is not one; use the \
                         name that the class's blocks use",
                        param.name
                    )
                };
                self.errors.over(&param.argument, message);
                return None;
            };
            params.push(place);
        }
        for predicate in &ty.generics.predicates {
            push_new(&mut self.header.predicates, predicate);
            push_new(&mut self.header.storage_predicates, predicate);
        }
        Some(params)
    }
}
