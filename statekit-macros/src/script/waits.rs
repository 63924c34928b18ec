//! Recognizes waits, and the places where one can stand.

use syn::{Block, Expr, ExprMethodCall, Stmt, UnOp};

use super::effects::{Callee, Script};
use super::uses::{is_assignment, variable};
use crate::shape::Role;

/// A wait as it is written.
pub enum Written<'e> {
    Sleep(&'e Expr),
    Until(&'e Expr),
    Within(&'e Expr, &'e Expr),
    NextUpdate,
    Call(&'e ExprMethodCall),
}

fn arguments_of<'e>(expr: &'e Expr, function: &str) -> Option<Vec<&'e Expr>> {
    let Expr::Call(call) = expr else { return None };
    variable(&call.func).filter(|name| *name == function).map(|_| call.args.iter().collect())
}

pub fn as_wait<'e>(script: &Script, expr: &'e Expr) -> Option<Written<'e>> {
    let Expr::Await(awaited) = expr else { return None };
    let only = |expr, function| arguments_of(expr, function).filter(|all| all.len() == 1).map(|all| all[0]);
    match &*awaited.base {
        Expr::MethodCall(call) => match script.callee(call) {
            Some(Callee::Function(function)) if function.role == Role::Latent => Some(Written::Call(call)),
            None if call.method == "within" && call.args.len() == 1 => {
                Some(Written::Within(only(&call.receiver, "until")?, &call.args[0]))
            }
            _ => None,
        },
        base => (only(base, "sleep").map(Written::Sleep).or_else(|| only(base, "until").map(Written::Until)))
            .or_else(|| arguments_of(base, "next_update").filter(Vec::is_empty).map(|_| Written::NextUpdate)),
    }
}

/// The part of an expression that is evaluated before all the rest, and that may therefore be a wait.
macro_rules! first_part {
    ($expr:expr, $($mutability:tt)?) => {
        match $expr {
            Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Try(syn::ExprTry { expr, .. })
            | Expr::Let(syn::ExprLet { expr, .. })
            | Expr::Unary(syn::ExprUnary { op: UnOp::Not(_), expr, .. })
            | Expr::Assign(syn::ExprAssign { right: expr, .. })
            | Expr::Return(syn::ExprReturn { expr: Some(expr), .. })
            | Expr::Break(syn::ExprBreak { expr: Some(expr), .. }) => Some(&$($mutability)? **expr),
            Expr::Binary(binary) if is_assignment(&binary.op) => Some(&$($mutability)? *binary.right),
            _ => None,
        }
    };
}

/// What is left of the expression without the parts that merely take its value.
pub fn core(expr: &mut Expr) -> &mut Expr {
    if first_part!(&*expr,).is_none() {
        return expr;
    }
    first_part!(expr, mut).map_or_else(|| unreachable!("it has just been found"), core)
}

/// Whether the expression is a wait, or holds one where the script can be cut.
pub fn waits(script: &Script, expr: &Expr) -> bool {
    let mut expr = expr;
    // A loop, since a chain of `else if` may be long.
    loop {
        expr = match expr {
            Expr::Await(_) => return as_wait(script, expr).is_some(),
            Expr::Block(syn::ExprBlock { block, .. })
            | Expr::Loop(syn::ExprLoop { body: block, .. })
            | Expr::ForLoop(syn::ExprForLoop { body: block, .. }) => return block_waits(script, block),
            Expr::While(repeat) => return waits(script, &repeat.cond) || block_waits(script, &repeat.body),
            Expr::Match(choice) => {
                return waits(script, &choice.expr) || choice.arms.iter().any(|arm| waits(script, &arm.body));
            }
            Expr::If(choice) if waits(script, &choice.cond) || block_waits(script, &choice.then_branch) => return true,
            Expr::If(syn::ExprIf { else_branch: Some((_, otherwise)), .. }) => otherwise,
            _ => match first_part!(expr,) {
                Some(part) => part,
                None => return false,
            },
        };
    }
}

pub fn block_waits(script: &Script, block: &Block) -> bool {
    block.stmts.iter().any(|statement| statement_waits(script, statement))
}

pub fn statement_waits(script: &Script, statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(expr, _) => waits(script, expr),
        Stmt::Local(local) => local.init.as_ref().is_some_and(|init| {
            waits(script, &init.expr) || init.diverge.as_ref().is_some_and(|(_, otherwise)| waits(script, otherwise))
        }),
        Stmt::Item(_) | Stmt::Macro(_) => false,
    }
}
