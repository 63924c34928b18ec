//! Tells the lengths of time that need no room from those that have to be kept.

use proc_macro2::Ident;
use syn::{Expr, Lit, UnOp};

use super::model::Model;
use crate::shape::Length;
use crate::tokens::name_of;

/// In seconds: what the runtime's `ShortClock` can count.
const LONGEST_SHORT: f64 = 4.0;

/// `is_local` tells of a name whether the code around the length gives it a meaning of its own.
pub fn kind_of_length(model: &Model, naming: usize, length: &Expr, is_local: &dyn Fn(&Ident) -> bool) -> Length {
    let renaming = model.namings[naming].reversed();
    let is_generic = |name: &Ident| model.header.all_params().any(|it| renaming.param(it).name() == name_of(name));
    let is_of_module = |name: &Ident| name != "self" && name != "Self" && !is_generic(name) && !is_local(name);
    if literal(length).is_some_and(|seconds| seconds <= LONGEST_SHORT) {
        Length::Short
    } else if is_constant(length, &is_of_module) {
        Length::Constant
    } else {
        Length::Computed
    }
}

fn literal(length: &Expr) -> Option<f64> {
    match length {
        Expr::Lit(syn::ExprLit { lit: Lit::Float(number), .. }) => number.base10_parse().ok(),
        Expr::Group(group) => literal(&group.expr),
        _ => None,
    }
}

/// With no call and no variable, an expression can name only constants and statics, and so is the same each time.
fn is_constant(expr: &Expr, is_of_module: &dyn Fn(&Ident) -> bool) -> bool {
    match expr {
        Expr::Lit(_) => true,
        Expr::Path(syn::ExprPath { qself: None, path, .. }) => {
            path.segments.iter().all(|segment| segment.arguments.is_none())
                && path.segments.first().is_some_and(|first| is_of_module(&first.ident))
        }
        Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_), expr, .. }) => is_constant(expr, is_of_module),
        Expr::Binary(both) => is_constant(&both.left, is_of_module) && is_constant(&both.right, is_of_module),
        _ => false,
    }
}
