//! Decides every generated name, slot, dispatch and call, once. What comes out needs no more checking.

mod bodies;
mod candidates;
mod choice;
mod class;
mod constants;
mod depths;
mod exports;
mod ir;
mod names;
mod scripts;
mod signatures;
mod slots;

pub use candidates::{Condition, Standing};
pub use choice::Choice;
pub use class::{Class, Naming, Route};
pub use ir::{Body, Callee, Field, FieldKind, Filling, Frame, Ir, SavedAs, Script, Version};

use std::collections::HashSet;

use quote::quote;

use self::bodies::{Found, Rewriter};
use self::constants::Constants;
use self::scripts::Numbering;
use crate::analyze::{Handler, HandlerId, Model};
use crate::diagnostic::{Errors, warning};
use crate::shape::{PartId, Role, Shape, Table};
use crate::syntax::{Attributes, Config, Other, relaxed};

/// `None` for a class that is past a limit.
pub fn class(model: Model, config: &Config, errors: &mut Errors) -> Option<Ir> {
    let mut class = Class::new(model);
    let mut lowering = Lowering::after(&class.shape, &class, config);
    let mut versions = class.handlers.map(|_, handler| lowering.version(&class, handler, errors));
    bodies::outside_handlers(&mut class, &mut lowering.found);
    let is_all_read = versions.values().all(|version| !matches!(version.body, Body::Unparsed(_)));
    if is_all_read && errors.is_empty() && lowering.found.mistakes == 0 {
        warn_of_unnamed_labels(&mut class, &mut versions, &lowering.found);
    }
    lowering.finish(class, versions, &Shape::default(), errors)
}

/// Lowers only the bodies of one of the class's own parts. `whole` is the shape that the class has arrived at, and has
/// the numbers that the other bodies have taken.
pub fn part(model: Model, part: PartId, whole: &Shape, config: &Config) -> Option<Ir> {
    // The class reports them.
    let errors = &mut Errors::default();
    let mut class = Class::new(model);
    let is_here = |handler: &Handler| class.part_of(handler) == Some(part);
    let here: HashSet<_> = class.handlers.values().filter(|it| is_here(it)).map(|it| (it.block, it.function)).collect();
    // An editor tries out text that the class has not seen.
    let size = |shape: &Shape| [shape.states.len(), shape.functions.len(), shape.blocks.len()];
    let whole = if size(whole) == size(&class.shape) { whole } else { &class.shape.clone() };
    let earlier = whole.before_script(|script| here.contains(&(script.block, Some(script.function))));
    let mut lowering = Lowering::after(&earlier, &class, config);
    let versions = class.handlers.map(|_, handler| match is_here(handler) {
        true => lowering.version(&class, handler, errors),
        false => signatures::of(&class, handler),
    });
    bodies::outside_handlers(&mut class, &mut lowering.found);
    lowering.finish(class, versions, whole, errors)
}

/// What the bodies of a class add to, one after the other.
struct Lowering<'a> {
    config: &'a Config,
    found: Found,
    scripts: Numbering,
    constants: Constants,
}

impl<'a> Lowering<'a> {
    fn after(earlier: &Shape, class: &Class, config: &'a Config) -> Self {
        Self { config, found: Found::new(earlier), scripts: Numbering::new(earlier), constants: Constants::new(class) }
    }

    fn version(&mut self, class: &Class, handler: &Handler, errors: &mut Errors) -> Version {
        let mut version = signatures::of(class, handler);
        let mut rewriter = Rewriter::new(class, Some(handler), &mut self.found);
        (version.inner_attributes, version.body) = rewriter.body(handler, !version.prelude.is_empty());
        if handler.syntax.script.is_some()
            && let Some(mut graph) = crate::script::compile(class, handler, class.private(), self.config, errors)
        {
            if let Some(part) = class.part_of(handler) {
                self.constants.take_from_script(part, &mut graph);
            }
            version.body = Body::Script(Box::new(self.scripts.add(graph, handler, &mut rewriter)));
        }
        version
    }

    /// `whole` has the scripts that follow those which have been lowered.
    fn finish(
        mut self,
        mut class: Class,
        versions: Table<HandlerId, Version>,
        whole: &Shape,
        errors: &mut Errors,
    ) -> Option<Ir> {
        errors.count_in_place(self.found.mistakes);
        self.constants.take_from_afters(&mut class);
        class.model.shape.sites = self.found.sites;
        let frames = self.scripts.finish(&mut class.model, errors)?;
        class.model.shape.add_later_scripts(whole);
        exports::note(&mut class, &versions);
        let calls = depths::of_scripts(&class, errors);
        Some(Ir::new(class, versions, frames, calls, self.constants.0))
    }
}

/// A subclass could name one, and so could the table of a class with authored states. Those classes get no warning.
fn warn_of_unnamed_labels(class: &mut Class, versions: &mut Table<HandlerId, Version>, found: &Found) {
    if class.is_open() || class.shape.authored {
        return;
    }
    let model = &mut class.model;
    for (function, &id) in model.declarations.iter() {
        let Handler { syntax, naming, .. } = &model.handlers[id];
        let name = syntax.name();
        let is_idle = syntax.script == Some(Role::Label) && name != "begin" && !found.labels.contains(function);
        let is_kept_for_old_saves = !syntax.options.aliases.is_empty();
        if !is_idle || is_kept_for_old_saves || syntax.attributes.excuses_dead_code() {
            continue;
        }
        let message = format!(
            "nothing in the class names the label `{name}`; go to it with `jump!`, `restart!` or `at!`, or remove it, unless a table or other code names it"
        );
        let warning = warning(syntax.span(), &message);
        // A part writes its own bodies, and does not know what the others name.
        if model.naming_parts[*naming].is_some() {
            let lints = syntax.attributes.lints().map(relaxed);
            model.items.push(Other::unnamed(quote!(#(#lints)* const _: () = #warning;)));
        } else {
            versions[id].prelude.extend(quote!(#warning;));
        }
    }
}
