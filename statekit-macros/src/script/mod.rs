//! Compiles the body of a label or of a latent function to a [`Graph`].
//!
//! Code keeps its place among the user's own `if`s and `match`es for as long as it can. Only what follows a wait, and
//! the head of a loop that holds one, becomes a *piece* of its own, which other code goes to.

mod builder;
mod cut;
mod debts;
mod effects;
mod endings;
mod graph;
mod items;
mod lasting;
mod lints;
mod macros;
mod parse;
mod returns;
mod uses;
mod waits;

pub use graph::*;
pub use parse::SUPER;

use crate::analyze::{Handler, Model};
use crate::diagnostic::Errors;
use crate::syntax::Config;

/// `None` for a body that does not parse.
pub fn compile(model: &Model, handler: &Handler, config: &Config, errors: &mut Errors) -> Option<Graph> {
    let mut body = parse::body(model, handler, config).map_err(|error| errors.push(error)).ok()?;
    let script = effects::Script::new(model, handler, &body);
    lints::warn(&script, &mut body);
    endings::insert_tests(&script, &mut body);
    let hoisted = items::hoist(&mut body, &script, errors);
    let mut graph = cut::into_pieces(&script, body, hoisted);
    lasting::find(&mut graph, errors);
    Some(graph)
}
