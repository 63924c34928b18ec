use proc_macro2::Ident;

use super::model::Model;
use crate::diagnostic::{Errors, suggest};
use crate::shape::{Shape, StateKey};
use crate::tokens::name_of;

/// The model while the rules fill it in.
pub struct Checker<'a> {
    pub model: Model,
    pub errors: &'a mut Errors,
}

impl<'a> Checker<'a> {
    pub fn new(model: Model, errors: &'a mut Errors) -> Self {
        Self { model, errors }
    }

    pub fn is_inherited(&self, state: StateKey) -> bool {
        self.model.shape.states[state].class < self.model.shape.level()
    }

    /// The state with this name, or an error.
    pub fn state(&mut self, name: &Ident) -> Option<StateKey> {
        let key = self.model.state(name);
        if key.is_some() {
            self.model.mentions.push(name.clone());
        } else {
            self.errors.at(name.span(), unknown_state(&self.model.shape, &name_of(name)));
        }
        key
    }

    /// The state with this name if it can be entered, or an error.
    pub fn target(&mut self, name: &Ident) -> Option<StateKey> {
        let key = self.state(name)?;
        if self.model.shape.entered(key).is_none() {
            self.errors.at(name.span(), cannot_be_entered(&name_of(name)));
            return None;
        }
        Some(key)
    }
}

pub fn cannot_be_entered(state: &str) -> String {
    format!("`{state}` is abstract, so it cannot be entered; give it `default = Child`, or use a state that extends it")
}

pub fn unknown_state(shape: &Shape, name: &str) -> String {
    let declare = format!("declare it with `#[state] impl {name} for …`");
    let advice = suggest(name, shape.states.values().map(|state| state.name.as_str()), &declare);
    format!("`{}` has no state `{name}`; {advice}", shape.class().name)
}

pub fn unknown_function(shape: &Shape, name: &str) -> String {
    let names = shape.functions.values().map(|function| function.name.as_str());
    let advice = suggest(name, names, "name a function that one of its blocks declares");
    format!("`{}` has no function `{name}`; {advice}", shape.class().name)
}
