//! Recognizes waits, and the places where one can stand.

use syn::{Block, Expr, ExprMethodCall, Stmt, UnOp};

use super::effects::Script;
use super::macros;
use super::uses::{is_assignment, variable};
use crate::shape::Role;
use crate::syntax::OwnMacro;
use crate::tokens::without_fragments;

/// A wait as it is written.
pub struct Written<'e> {
    pub awaited: Awaited<'e>,
    /// The seconds of a `sleep`, or of a `.within(…)`.
    pub seconds: Option<&'e Expr>,
    /// The condition of each `.unless(…)` on a call.
    pub unless: Vec<&'e Expr>,
}

pub enum Awaited<'e> {
    Sleep,
    Until(&'e Expr),
    NextUpdate,
    /// By its number.
    Event(usize),
    Call(&'e ExprMethodCall),
}

fn arguments_of<'e>(expr: &'e Expr, function: &str) -> Option<Vec<&'e Expr>> {
    let Expr::Call(call) = expr else { return None };
    variable(&call.func).filter(|name| *name == function).map(|_| call.args.iter().collect())
}

pub fn as_wait<'e>(script: &Script, expr: &'e Expr) -> Option<Written<'e>> {
    let Expr::Await(awaited) = expr else { return None };
    let mut base = &*awaited.base;
    let mut seconds = None;
    let mut unless = Vec::new();
    while let Expr::MethodCall(limit) = base
        && script.callee(limit).is_none()
    {
        let argument = limit.args.first().filter(|_| limit.args.len() == 1)?;
        match limit.method.to_string().as_str() {
            "within" if seconds.is_none() => seconds = Some(argument),
            "unless" => unless.insert(0, argument),
            _ => return None,
        }
        base = &limit.receiver;
    }
    let only = |function| arguments_of(base, function).filter(|all| all.len() == 1).map(|all| all[0]);
    let awaited = match base {
        Expr::MethodCall(call) => {
            script.model.function_as(&call.method, Role::Latent)?;
            Awaited::Call(call)
        }
        _ if !unless.is_empty() => return None,
        Expr::Macro(call) if macros::ours(&call.mac) == Some(OwnMacro::Called) => {
            let function = script.model.function(&syn::parse2(without_fragments(call.mac.tokens.clone())).ok()?)?;
            Awaited::Event(script.model.shape.event_number(function)?)
        }
        _ if only("until").is_some() => Awaited::Until(only("until")?),
        _ if seconds.is_some() => return None,
        _ if arguments_of(base, "next_update").is_some_and(|all| all.is_empty()) => Awaited::NextUpdate,
        _ => {
            seconds = Some(only("sleep")?);
            Awaited::Sleep
        }
    };
    Some(Written { awaited, seconds, unless })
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
            Expr::MethodCall(call) if call.args.is_empty() && matches!(*call.receiver, Expr::Await(_)) => {
                Some(&$($mutability)? *call.receiver)
            }
            _ => None,
        }
    };
}

pub fn first_part(expr: &Expr) -> Option<&Expr> {
    first_part!(expr,)
}

pub fn first_part_mut(expr: &mut Expr) -> Option<&mut Expr> {
    first_part!(expr, mut)
}

/// What is left of the expression without the parts that merely take its value.
pub fn core(expr: &mut Expr) -> &mut Expr {
    if first_part(expr).is_none() {
        return expr;
    }
    first_part_mut(expr).map_or_else(|| unreachable!("it has just been found"), core)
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
            _ => match first_part(expr) {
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
