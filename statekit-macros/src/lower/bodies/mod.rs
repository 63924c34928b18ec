//! Rewrites what is ours in the user's code. Every other token keeps its span.

mod calls;
mod labels;
mod rewriter;
mod stack;
mod timers;
mod waits;
mod walk;

pub use rewriter::{Found, Rewriter};

use crate::lower::class::Class;
use crate::tokens::group;

/// `at!` is an expression anywhere in the module, and statekit's other macros are mistakes there.
pub fn outside_handlers(class: &mut Class, found: &mut Found) {
    let mut items = std::mem::take(&mut class.model.items);
    let mut blocks = std::mem::take(&mut class.model.blocks);
    let mut parts = std::mem::take(&mut class.model.parts);
    let mut rewriter = Rewriter::new(class, None, found);
    items
        .iter_mut()
        .chain(parts.values_mut().flat_map(|part| &mut part.items))
        .for_each(|item| rewriter.rewrite(&mut item.written));
    for block in &mut blocks {
        rewriter.rewrite(&mut block.syntax.others);
        for body in block.syntax.functions.iter_mut().map(|function| &mut function.body) {
            if let Some(statements) = rewriter.changed(body.stream()) {
                *body = group(body.delimiter(), body.span(), statements);
            }
        }
    }
    class.model.items = items;
    class.model.blocks = blocks;
    class.model.parts = parts;
}
