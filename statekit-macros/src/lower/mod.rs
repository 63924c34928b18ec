//! Decides every generated name, slot, dispatch and call, once. What comes out needs no more checking.

mod bodies;
mod candidates;
mod choice;
mod class;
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

use self::bodies::{Found, Rewriter};
use crate::analyze::{Handler, Model};
use crate::diagnostic::{Errors, warning};
use crate::shape::Role;
use crate::syntax::{Attributes, Config};

/// `None` for a class that is past a limit.
pub fn class(model: Model, config: &Config, errors: &mut Errors) -> Option<Ir> {
    let mut class = Class::new(model);
    let (mut found, mut scripts) = (Found::new(&class.shape), scripts::Numbering::new(&class.shape));
    let mut versions = class.handlers.map(|_, handler| {
        let signatures = signatures::of(&class, handler);
        let mut rewriter = Rewriter::new(&class, Some(handler), &mut found);
        let (inner_attributes, mut body) = rewriter.body(handler, !signatures.prelude.is_empty());
        if handler.syntax.script.is_some()
            && let Some(graph) = crate::script::compile(&class, handler, class.private(), config, errors)
        {
            body = Body::Script(Box::new(scripts.add(graph, handler, &mut rewriter)));
        }
        Version {
            own: signatures.own,
            canonical: signatures.canonical,
            prelude: signatures.prelude,
            inner_attributes,
            body,
        }
    });
    bodies::outside_handlers(&mut class, &mut found);

    let is_all_read = versions.values().all(|version| !matches!(version.body, Body::Unparsed(_)));
    for &id in class.declarations.values().filter(|_| is_all_read && errors.is_empty() && found.mistakes == 0) {
        versions[id].prelude.extend(unnamed_label(&class, &class.handlers[id], &found));
    }
    errors.count_in_place(found.mistakes);
    class.model.shape.sites = found.sites;
    let frames = scripts.finish(&mut class.model, errors)?;
    exports::note(&mut class, &versions);
    let calls = depths::of_scripts(&class, errors);
    Some(Ir::new(class, versions, frames, calls))
}

/// A subclass could name it, so only a closed class gets the warning.
fn unnamed_label(class: &Class, first: &Handler, found: &Found) -> Option<proc_macro2::TokenStream> {
    let (function, name) = (first.function?, first.syntax.name());
    let is_idle = first.syntax.script == Some(Role::Label) && name != "begin" && !found.labels.contains(&function);
    (is_idle && !class.is_open() && !first.syntax.attributes.excuses_dead_code()).then(|| {
        let message = format!("nothing names the label `{name}`, so it never runs; go to it with `jump!`, `restart!` or `at!`, or remove it");
        let warning = warning(first.syntax.span(), &message);
        quote::quote!(#warning;)
    })
}
