//! `#[timer]`, `#[switchable]` and `#[event]`, and the former names of functions.

use proc_macro2::Span;

use super::checker::Checker;
use super::hooks::{parentheses, spelt};
use super::model::{HandlerId, Model};
use crate::diagnostic::Errors;
use crate::shape::{FunctionId, Hook, Role, Timer};
use crate::syntax::Function;

pub fn timers_and_switches(checker: &mut Checker) {
    let model = &mut checker.model;
    let errors = &mut *checker.errors;
    for id in model.handlers.ids() {
        let handler = &model.handlers[id];
        let Some(function) = handler.function else { continue };
        let Function { timer, switchable, event, .. } = handler.syntax;
        if let Some(mark) = timer.filter(|_| model.shape.timer_number(function).is_none()) {
            add_timer(model, function, mark, errors);
        }
        if let Some(mark) = switchable.filter(|_| model.shape.switch_number(function).is_none()) {
            add_switch(model, function, mark, errors);
        }
        if let Some(mark) = event.filter(|_| model.shape.event_number(function).is_none()) {
            add_event(model, function, mark, errors);
        }
    }
    model.handlers.ids().for_each(|id| stays_in_family(model, id, errors));
    model.handlers.ids().for_each(|id| add_aliases(model, id, errors));
}

/// Scripts are looked up by state, so one may take the name that another state's still has.
fn add_aliases(model: &mut Model, id: HandlerId, errors: &mut Errors) {
    let shape = &mut model.shape;
    let handler = &model.handlers[id];
    let Some(function) = handler.function else { return };
    for written in &handler.syntax.options.aliases {
        let alias = written.value();
        let marks = |it| [shape.timer_number(it), shape.switch_number(it), shape.event_number(it)];
        let is_rival = |other| marks(function).iter().zip(marks(other)).any(|(own, its)| own.and(its).is_some());
        let taken = shape.functions.iter().find(|&(other, it)| match other == function {
            true => it.name == alias,
            false => (it.name == alias || it.aliases.contains(&alias)) && is_rival(other),
        });
        match taken {
            Some((_, it)) => {
                errors.at(written.span(), format!("`{alias}` already stands for `{}`; remove this alias", it.name));
            }
            None => shape.functions[function].aliases.push(alias),
        }
    }
}

/// Reports a function that cannot take the mark.
fn first_declaration(
    model: &Model,
    function: FunctionId,
    (mark, span): (&str, Span),
    errors: &mut Errors,
) -> Option<HandlerId> {
    let declared = &model.shape.functions[function];
    let name = &declared.name;
    let first = model.declarations.get(&function).copied();
    if let Some(reason) = &declared.fixed {
        errors.at(span, format!("`{name}` {reason}, so it cannot be `#[{mark}]`; make it an ordinary `fn`"));
        return None;
    }
    if first.is_none() {
        let class = &model.shape.classes[declared.class].name;
        errors.at(span, format!("`#[{mark}]` goes on the first declaration of `{name}`; move it to `{class}`"));
    }
    first
}

fn add_timer(model: &mut Model, function: FunctionId, mark: Span, errors: &mut Errors) {
    if model.shape.functions[function].role != Role::Method {
        return errors
            .at(mark, "a hook or a script cannot be a timer function; move `#[timer]` to a function of its own");
    }
    let Some(first) = first_declaration(model, function, ("timer", mark), errors) else { return };
    let handler = &model.handlers[first];
    let signature = &model.shape.functions[function].signature;
    let has_params = match handler.syntax.params()[..] {
        [only] => matches!(crate::syntax::bare(&only.ty), syn::Type::Reference(_)) && model.shape.context.is_some(),
        ref params => params.is_empty(),
    };
    if !has_params || signature.result.is_some() || signature.generics > 0 || signature.is_async {
        errors.over(
            parentheses(handler),
            format!("a timer function's signature is fixed; write {}", spelt(model, handler, &[])),
        );
        model.refused_timers.push(function);
    }
    let owner = model.home(handler);
    model.shape.timers.push(Timer { function, owner });
}

fn add_switch(model: &mut Model, function: FunctionId, mark: Span, errors: &mut Errors) {
    let is_allowed = match model.shape.functions[function].role {
        Role::Method | Role::Latent => first_declaration(model, function, ("switchable", mark), errors).is_some(),
        _ if function == Hook::UPDATE.function() => true,
        _ => return errors.at(mark, "of hooks and labels only `update` can be switched off; remove `#[switchable]`"),
    };
    if is_allowed {
        let first = model.declarations.get(&function).map(|&first| &model.handlers[first]);
        let marked =
            || model.handlers.values().find(|it| it.function == Some(function) && it.syntax.switchable.is_some());
        let home = first.or_else(marked).and_then(|handler| model.home(handler));
        model.shape.switches.push(function);
        model.shape.switch_homes.push(home);
    }
}

fn add_event(model: &mut Model, function: FunctionId, mark: Span, errors: &mut Errors) {
    let declared = &model.shape.functions[function];
    if declared.role != Role::Method {
        errors
            .at(mark, "a hook or a script cannot be an event; move `#[event]` to a function of its own, and call that");
    } else if first_declaration(model, function, ("event", mark), errors).is_some() && !declared.signature.mutable {
        let name = &declared.name;
        errors.at(mark, format!("a call of an event is noted in the object; have `{name}` take `&mut self`"));
    }
    // A refused one is listed too, or each `called!` of it would be another error.
    model.shape.events.push(function);
}

fn stays_in_family(model: &Model, id: HandlerId, errors: &mut Errors) {
    let shape = &model.shape;
    let handler = &model.handlers[id];
    let timer = shape.timers.iter().find(|timer| Some(timer.function) == handler.function);
    let Some(owner) = timer.and_then(|timer| timer.owner) else { return };
    let home = model.home(handler);
    if home.is_none_or(|home| shape.is_within(home, owner)) {
        return;
    }
    let common = home.into_iter().flat_map(|home| shape.lineage(home)).find(|&base| shape.is_within(owner, base));
    let place = common.map_or("a base that both states extend".to_owned(), |base| {
        format!("their base `{}`", shape.states[base].name)
    });
    let message = format!(
        "the timer `{}` belongs to the family `{}`, and this state is not in it; declare it first in {place}, or in the global block",
        handler.syntax.name(),
        shape.states[owner].name
    );
    errors.at(handler.syntax.span(), message);
}
