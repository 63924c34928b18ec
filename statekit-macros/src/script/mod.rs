//! Compiles the body of a label or of a latent function to a [`Graph`].
//!
//! Code keeps its place among the user's own `if`s and `match`es for as long as it can. Only what follows a wait, and
//! the head of a loop that holds one, becomes a *piece* of its own, which other code goes to.

mod builder;
mod clues;
mod cut;
mod debts;
mod effects;
mod endings;
mod graph;
mod items;
mod lasting;
mod lints;
mod macros;
mod outline;
mod parse;
mod returns;
mod unfinished;
mod uses;
mod waits;

use proc_macro2::TokenStream;
use syn::visit::Visit;

pub use clues::of_type as digest_of_type;
pub use effects::{Effects, probe_of};
pub use graph::*;
pub use parse::SUPER;

use crate::analyze::{Handler, Model};
use crate::diagnostic::Errors;
use crate::shape::Role;
use crate::syntax::Config;

/// `None` for a body that does not parse, and for one whose code would only add errors to a refusal.
pub fn compile(
    model: &Model,
    handler: &Handler,
    private: TokenStream,
    config: &Config,
    errors: &mut Errors,
) -> Option<Graph> {
    if handler.function.is_none() && handler.syntax.script == Some(Role::Latent) {
        return None;
    }
    let mut body = parse::body(model, handler, config).map_err(|error| errors.push(error)).ok()?;
    let script = effects::Script::new(model, handler, private, &body);
    let clues = clues::of_waits(&script, &body.stmts[parse::arguments(model, handler).len()..]);
    let mut all = script.effects(|search| search.visit_block(&body));
    let looks = script.looks(&body);
    all.add(looks.clone());
    lints::warn(&script, &mut body);
    endings::insert_tests(&script, &mut body);
    let hoisted = items::hoist(&mut body, &script, errors);
    let mut graph = cut::into_pieces(&script, body, hoisted);
    (graph.fields, graph.looks) = (all.on_fields, looks);
    graph.waits.values_mut().zip(clues).for_each(|(wait, clues)| wait.clues = clues);
    lasting::find(&mut graph, errors);
    lasting::refuse_hidden(&graph).map_err(|error| errors.push(error)).ok()?;
    (!calls_refused(model, &graph)).then_some(graph)
}

fn calls_refused(model: &Model, graph: &Graph) -> bool {
    let is_refused =
        |function| model.declarations.get(function).is_some_and(|&it| model.handlers[it].function.is_none());
    graph.waits.values().any(|wait| matches!(&wait.kind, WaitKind::Call(call) if is_refused(&call.function)))
}
