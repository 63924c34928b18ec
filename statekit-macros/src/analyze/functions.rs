//! Gathers the versions of each function.

use std::collections::HashSet;

use proc_macro2::{Ident, Span};
use syn::{FnArg, parse_quote};

use super::checker::{Checker, unknown_function};
use super::model::{Block, Handler, HandlerId, Model};
use super::signatures::{cannot_dispatch, fits, fixed_reason, openness, outline};
use crate::diagnostic::suggest;
use crate::shape::{self, FunctionId, Hook, Openness, Place, Role, Version};
use crate::syntax::{Attributes, Function, Receiver, last_segment};
use crate::tokens::{Tree, find, name_of};

pub fn gather(checker: &mut Checker, blocks: &mut [Block]) {
    let model = &mut checker.model;
    if model.shape.functions.len() == 0 {
        for hook in Hook::ALL {
            // A hook that the class lacks keeps its number, under a name that no function can have.
            let name = if hook.needs_stack && model.shape.stack == 0 {
                " ".repeat(model.function_ids.len())
            } else {
                hook.name.to_owned()
            };
            let id = model.shape.functions.push(shape::Function {
                name: name.clone(),
                role: Role::Hook,
                ..Default::default()
            });
            model.function_ids.insert(name, id);
        }
    }

    // Each handler that may be a version, and whether its block is a repeated one.
    let mut usable = Vec::new();
    for block in blocks.iter_mut() {
        let functions = std::mem::take(&mut block.syntax.functions);
        let name = |ty| last_segment(ty).map(|(name, _)| name_of(name));
        // The bodies of a block for another struct, which has been reported, would only add errors about its fields.
        if name(&block.syntax.self_type) != name(checker.model.header.object()) {
            continue;
        }
        let has_place = block.syntax.state.is_some() == checker.model.shape.blocks[block.id].state.is_some();
        for function in functions {
            let Some(handler) = handler(checker, function, block) else { continue };
            let is_usable = has_own_name(checker, &handler) && has_place;
            let id = checker.model.handlers.push(handler);
            usable.extend(is_usable.then_some((id, block.is_repeated)));
        }
    }

    introduce(checker, usable.iter().map(|(id, _)| *id));
    for (id, is_repeated) in usable {
        add_version(checker, id, is_repeated);
    }
    blocks.iter().for_each(|block| ignores(checker, block));
}

/// Leaves a function that takes no `&self` or `&mut self` in its block, to pass through.
fn handler(checker: &mut Checker, mut syntax: Function, block: &mut Block) -> Option<Handler> {
    let receiver = syntax.receiver.take().or_else(|| mended_receiver(checker, &mut syntax));
    let Some(receiver) = receiver else {
        if let Some(receiver) = syntax.signature.receiver().filter(|_| block.syntax.state.is_some()) {
            let message =
                "a state's function takes `&self` or `&mut self`; change this, or move the function to a global block";
            let mutability = receiver.mutability;
            let keyword = receiver.self_token;
            checker.errors.over(quote::quote!(#mutability #keyword), message);
        }
        block.syntax.functions.push(syntax);
        return None;
    };
    syntax.attributes.splice(0..0, block.syntax.attributes.lints().cloned());
    let (block, naming) = (block.id, block.naming);
    Some(Handler { block, naming, function: None, syntax, receiver, global_is_variable: false, clashes: false })
}

/// Gives a function that can only be a handler the receiver that it lacks.
fn mended_receiver(checker: &mut Checker, syntax: &mut Function) -> Option<Receiver> {
    let name = syntax.name();
    let mutable = syntax.transition.is_none();
    let is_marked = syntax.script.is_some()
        || syntax.transition.is_some()
        || syntax.timer.or(syntax.switchable).or(syntax.event).is_some();
    if is_marked || checker.model.function_as(&syntax.signature.ident, Role::Hook).is_some() {
        let expected = if mutable { "&mut self" } else { "&self" };
        checker.errors.at(syntax.span(), format!("`{name}` must take `{expected}` as its first parameter"));
    } else if !is_reserved(checker, &name) {
        return None;
    }
    let span = syntax.signature.receiver().map_or_else(Span::call_site, |receiver| receiver.self_token.span);
    let this = Ident::new("self", span);
    let keyword = mutable.then(<syn::Token![mut]>::default);
    let others =
        std::mem::take(&mut syntax.signature.inputs).into_iter().filter(|input| matches!(input, FnArg::Typed(_)));
    syntax.signature.inputs = [parse_quote!(&#keyword #this)].into_iter().chain(others).collect();
    Some(Receiver { mutable, lifetime: None, span })
}

fn is_reserved(checker: &Checker, name: &str) -> bool {
    matches!(name, "goto" | "start" | "state")
        || matches!(name, "push_state" | "pop_state" | "replace_state") && checker.model.shape.stack > 0
        || name == "state_name" && checker.model.is_in_chain()
}

fn has_own_name(checker: &mut Checker, handler: &Handler) -> bool {
    let name = handler.syntax.name();
    let is_reserved = is_reserved(checker, &name);
    if is_reserved {
        let hint = if name == "start" { ", or use the `enter` hook" } else { "" };
        let message = format!("statekit gives the class a method `{name}` of its own; rename this function{hint}");
        checker.errors.at(handler.syntax.span(), message);
    }
    !is_reserved
}

/// Adds each new function, as its first declaration has it: the global one, or else the first that overrides none.
fn introduce(checker: &mut Checker, handlers: impl Iterator<Item = HandlerId>) {
    let model = &mut checker.model;
    for id in handlers {
        let next = FunctionId(model.function_ids.len());
        let function = *model.function_ids.entry(model.handlers[id].syntax.name()).or_insert(next);
        let goes_first = |first: &HandlerId| goes_before(model, &model.handlers[id], &model.handlers[*first]);
        if function == next || model.declarations.get(&function).is_some_and(goes_first) {
            model.declarations.insert(function, id);
        }
    }

    let is_open = model.is_open();
    for &id in model.declarations.values() {
        let handler = &model.handlers[id];
        let labels = &mut model.shape.labels;
        let name = handler.syntax.name();
        let role = handler.syntax.script.unwrap_or_default();
        if role.is_script() && labels.is_empty() {
            labels.push("begin".to_owned());
        }
        if role == Role::Label && name != "begin" {
            labels.push(name.clone());
        }
        let class = model.shape.level();
        let fixed = fixed_reason(&handler.syntax, is_open).filter(|_| !role.is_script());
        let openness = openness(&handler.syntax);
        let signature = outline(handler);
        model.shape.functions.push(shape::Function {
            name,
            class,
            role,
            openness,
            signature,
            fixed,
            ..Default::default()
        });
    }

    // A condition or a timer function takes the context if any of the class's own versions does.
    let automatic = model.automatic_functions();
    for handler in model.handlers.values().filter(|it| it.syntax.params().len() == 1) {
        let Some(function) = model.function(&handler.syntax.signature.ident) else { continue };
        let is_own = automatic.contains(&function) && model.declarations.contains_key(&function);
        let takes_context = model.split_context(handler).1.is_some();
        let params = &mut model.shape.functions[function].signature.params;
        if is_own && takes_context && params.is_empty() {
            *params = outline(handler).params;
        }
    }
}

/// Whether a later version is a better first declaration. Modules have no order, so between them the more public is.
fn goes_before(model: &Model, later: &Handler, first: &Handler) -> bool {
    let is_above = |upper: &Handler, lower: &Handler| {
        let upper = model.home(upper);
        let is_under = |lower| upper.is_none_or(|upper| upper != lower && model.shape.is_within(lower, upper));
        model.home(lower).is_some_and(is_under)
    };
    let is_more_public =
        model.part_of(later) != model.part_of(first) && openness(&later.syntax) > openness(&first.syntax);
    is_above(later, first) || is_more_public && !is_above(first, later)
}

fn add_version(checker: &mut Checker, id: HandlerId, is_repeated: bool) {
    let model = &checker.model;
    let handler = &checker.model.handlers[id];
    let block = handler.block;
    let naming = handler.naming;
    let function = model.function_ids[&handler.syntax.name()];
    let role = model.shape.functions[function].role;
    // A label and a function of one name are no two versions, and have an error of their own.
    let clashes = role != Role::Hook && role != handler.syntax.script.unwrap_or_default();
    if model.shape.blocks[block].version(function).is_some() && !clashes {
        let name = handler.syntax.name();
        let other = model.handlers.values().find(|it| it.block == block && it.function == Some(function));
        let message = match other.map(|it| model.part_of(it)).filter(|&part| part != model.part_of(handler)) {
            Some(part) => {
                format!("{} has a version of `{name}` for this block already; keep one", model.place_of(part))
            }
            None => format!("this block has two versions of `{name}`; keep one"),
        };
        if !is_repeated {
            checker.errors.at(handler.syntax.span(), message);
        }
        return;
    }
    let is_first = model.declarations.get(&function) == Some(&id);
    // A method is made from its first declaration, whatever is wrong with that.
    let is_kept = fits(checker, id, function) || is_first && !role.is_script();
    checker.model.handlers[id].function = is_kept.then_some(function);
    // What is left out stands as a version that does nothing, so that a `super` or a `jump!` still finds it.
    if is_kept || role != Role::Method {
        checker.model.shape.blocks[block].add(Version { function, ignored: !is_kept, naming, ..Version::default() });
    }
}

fn ignores(checker: &mut Checker, block: &Block) {
    let model = &mut checker.model;
    let errors = &mut *checker.errors;
    for written in block.options().iter().flat_map(|(_, options)| &options.ignores) {
        let name = name_of(written);
        let span = written.span();
        let Some(function) = model.function(written) else {
            errors.at(span, unknown_function(&model.shape, &name));
            continue;
        };
        if let Some(reason) = &model.shape.functions[function].fixed {
            errors.at(span, cannot_dispatch(&name, reason));
        } else if Hook::of(function).is_some_and(|hook| hook.place == Place::Global) {
            errors.at(
                span,
                format!("`{name}` belongs to the whole class, so a state cannot ignore it; test its `to` instead"),
            );
        } else if model.shape.blocks[block.id].add(Version { function, ignored: true, ..Version::default() }) {
            model.ignored.push((function, span));
        } else {
            errors.at(span, format!("this block already ignores `{name}` or has a version of it; keep one of the two"));
        }
    }
}

/// A private function that only states declare and that nothing names can never run.
pub fn misspelt_overrides(checker: &mut Checker) {
    let model = &checker.model;
    let mut used = None;
    let is_automatic = |it: &&Handler| it.syntax.transition.is_some() || it.syntax.timer.is_some() || it.clashes;
    let automatic: HashSet<_> = model.handlers.values().filter(is_automatic).map(|it| it.syntax.name()).collect();
    for (&function, &id) in &model.declarations {
        let handler = &model.handlers[id];
        let declared = &model.shape.functions[function];
        if model.home(handler).is_none()
            || declared.openness != Openness::Private
            || declared.role == Role::Label
            || declared.role == Role::Latent && model.is_open()
            || declared.fixed.is_some()
            || handler.syntax.attributes.excuses_dead_code()
            || automatic.contains(&declared.name)
            || used.get_or_insert_with(|| used_names(model)).contains(&declared.name)
        {
            continue;
        }
        let names = model.shape.functions.values().map(|function| function.name.as_str());
        let advice = match Hook::ALL.iter().any(|hook| hook.needs_stack && hook.name == declared.name) {
            true => format!("as a hook, {}", model.shape.lacks_stack()),
            false if declared.signature.is_async => suggest(
                &declared.name,
                names,
                "mark it `#[label]` if it is state code, or else call it or make it `pub`",
            ),
            false => suggest(&declared.name, names, "call it, make it `pub`, or remove it"),
        };
        checker.errors.at(
            handler.syntax.span(),
            format!("`{}` overrides nothing, and nothing calls it; {advice}", declared.name),
        );
    }
}

/// Each word that stands anywhere but in a declaration.
fn used_names(model: &Model) -> HashSet<String> {
    let mut names = HashSet::new();
    let modules = model.parts.values().map(|part| &part.head).chain([&model.head]);
    find(modules.map(|module| module.braces.stream()).collect(), &mut |tokens, at| {
        names.extend(tokens[at].ident().filter(|_| at == 0 || !tokens[at - 1].is("fn")).map(name_of));
        false
    });
    names
}
