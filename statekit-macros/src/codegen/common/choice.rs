//! The `match` on a state's id.

use std::hash::Hash;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::lower::{Choice, Ir};
use crate::shape::{Index, Line, StateKey, Way};
use crate::tokens::number;

/// One arm for each group of states with the same outcome. The largest is `_`, and a lone one needs no `match`.
pub fn choose_by<T: Clone + Default + Eq + Hash>(
    ir: &Ir,
    id: &TokenStream,
    outcome: impl Fn(StateKey) -> T,
    body: impl Fn(T) -> TokenStream,
) -> TokenStream {
    write(ir, id, Choice::by(ir.shape.concrete(), outcome), body)
}

/// The same for an id that is known to be of this line.
pub fn choose_in<T: Clone + Default + Eq + Hash>(
    ir: &Ir,
    line: Line,
    id: &TokenStream,
    outcome: impl Fn(StateKey) -> T,
    body: impl Fn(T) -> TokenStream,
) -> TokenStream {
    write(ir, id, Choice::by(ir.shape.states_of(line), outcome), body)
}

fn write<T>(
    ir: &Ir,
    id: &TokenStream,
    Choice { arms, otherwise }: Choice<T>,
    body: impl Fn(T) -> TokenStream,
) -> TokenStream {
    if arms.is_empty() {
        return body(otherwise);
    }
    let (patterns, bodies): (Vec<_>, Vec<_>) =
        arms.into_iter().map(|(outcome, states)| (any_of(ir, &states), body(outcome))).unzip();
    let otherwise = body(otherwise);
    quote!(match #id { #(#patterns => #bodies,)* _ => #otherwise, })
}

/// A pattern for any of these states.
pub fn any_of(ir: &Ir, states: &[StateKey]) -> TokenStream {
    let ids = ir.ids();
    let variants = states.iter().map(|&state| ir.variant(state));
    quote!(#(#ids::#variants)|*)
}

/// A number from a generated table, or the runtime's `NONE`.
pub fn or_none(value: Option<impl Index>) -> Literal {
    number(value.map_or(u16::MAX.into(), Index::place))
}

pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(::core::option::Option::None), |value| quote!(::core::option::Option::Some(#value)))
}

/// The runtime's value for it.
pub fn way_path(ir: &Ir, way: Way) -> TokenStream {
    let private = ir.private();
    let name = format_ident!("{}", format!("{way:?}"));
    quote!(#private::meta::Way::#name)
}
