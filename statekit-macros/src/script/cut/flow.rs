//! Code that stays in one piece, and whether control can reach its end.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Block, Expr, Stmt};

use crate::script::graph::Step;
use crate::script::macros;

/// Code that stays in the present piece.
#[derive(Default)]
pub struct Flow {
    pub steps: Vec<Step>,
    /// Control can reach its end.
    pub falls_through: bool,
}

/// Whether a statement plainly never ends.
pub fn diverges(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(expr, _) => expr_diverges(expr),
        Stmt::Macro(call) => macros::diverges(&call.mac),
        Stmt::Local(_) | Stmt::Item(_) => false,
    }
}

/// Whether it is a block with no tail.
pub fn ends_in_statement(statement: &Stmt) -> bool {
    let is_tail =
        |last: &Stmt| matches!(last, Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. }));
    matches!(statement, Stmt::Expr(Expr::Block(it), _) if it.label.is_none() && !it.block.stmts.last().is_some_and(is_tail))
}

fn expr_diverges(expr: &Expr) -> bool {
    match expr {
        Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => true,
        Expr::Macro(call) => macros::diverges(&call.mac),
        Expr::Block(block) => block.label.is_none() && block.block.stmts.iter().any(diverges),
        Expr::If(choice) => {
            choice.then_branch.stmts.iter().any(diverges)
                && choice.else_branch.as_ref().is_some_and(|(_, it)| expr_diverges(it))
        }
        Expr::Match(choice) => choice.arms.iter().all(|arm| expr_diverges(&arm.body)),
        _ => false,
    }
}

/// Where errors about the value of an expression that waits are shown. It covers no name, which would mislead an editor.
pub fn keyword_span(expr: &Expr) -> Span {
    match expr {
        Expr::Await(it) => it.await_token.span,
        Expr::If(it) => it.if_token.span,
        Expr::Match(it) => it.match_token.span,
        Expr::Loop(it) => it.loop_token.span,
        Expr::While(it) => it.while_token.span,
        Expr::ForLoop(it) => it.for_token.span,
        Expr::Block(it) => it.block.brace_token.span.open(),
        _ => expr.span(),
    }
}

pub fn into_block(expr: Expr) -> Block {
    match expr {
        Expr::Block(block) if block.label.is_none() && block.attrs.is_empty() => block.block,
        _ => Block { brace_token: Default::default(), stmts: vec![Stmt::Expr(expr, None)] },
    }
}
