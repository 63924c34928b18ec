//! Finds lengths of time that sums of `f32` would get wrong.

use proc_macro2::Span;
use syn::{Expr, Lit};

use crate::shape::Shape;

/// In seconds.
const LONGEST_EXACT: f64 = 300.0;

/// The warning for a literal length that needs `time = f64`.
pub fn too_long(shape: &Shape, length: &Expr) -> Option<(Span, String)> {
    let Expr::Lit(syn::ExprLit { lit, .. }) = length else { return None };
    let seconds: f64 = match lit {
        Lit::Float(number) => number.base10_parse().ok()?,
        Lit::Int(number) => number.base10_parse().ok()?,
        _ => return None,
    };
    let message =
        "over more than five minutes, a sum of `f32` ticks drifts; add `time = f64` to the root class's `#[states]`";
    (seconds > LONGEST_EXACT && !shape.has_fine_time).then(|| (lit.span(), message.to_owned()))
}
