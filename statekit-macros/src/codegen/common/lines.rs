//! Finds the versions of a function in the lines that have any.

use proc_macro2::TokenStream;
use quote::quote;

use super::choice::choose_in;
use super::flat::Flat;
use crate::lower::Ir;
use crate::shape::{BlockId, FunctionId, Line};
use crate::tokens::local;

/// The id of the main line's state.
fn main_id(ir: &Ir, this: &TokenStream) -> TokenStream {
    let public = ir.public();
    let state = quote!(#public::Stateful::state(#this));
    if Flat::exists(ir) { quote!(#state.id()) } else { quote!(#state.__main.flat) }
}

/// `call` makes the call of a block's version, or of the one that does nothing.
pub fn through_lines(
    ir: &Ir,
    function: FunctionId,
    this: &TokenStream,
    call: impl Fn(Option<BlockId>) -> TokenStream,
) -> TokenStream {
    let shape = &ir.shape;
    let private = ir.private();
    let id = local("id");
    let lines = if shape.regions.is_empty() { Vec::new() } else { shape.called_lines(function) };
    let choice = |line, id: &TokenStream| choose_in(ir, line, id, |state| ir.running(state, function), &call);
    let global = || call(shape.with_body(ir.lookup.global(shape, function), function));
    match lines[..] {
        [] | [Line::MAIN] => choice(Line::MAIN, &main_id(ir, this)),
        [line] => {
            let choice = choice(line, &quote!(#id));
            let global = global();
            quote!(match #private::engine::live_id(#this, #line) { ::core::option::Option::Some(#id) => #choice, _ => #global })
        }
        _ => {
            let round = local("round");
            let global = global();
            let choices = lines.iter().map(|&line| {
                let own = |state| {
                    ir.lookup.first(shape, state, function).filter(|&block| shape.blocks[block].state.is_some())
                };
                choose_in(ir, line, &quote!(#id), own, |block| {
                    let call = block.map(|_| call(shape.with_body(block, function))).into_iter();
                    quote!({ #(#round.handle(); #call;)* })
                })
            });
            quote!({
                let mut #round = #private::engine::Round::begin(#this);
                #(if let ::core::option::Option::Some(#id) = #round.state(#this, #lines) { #choices })*
                if #round.needs_global_version() { #global }
            })
        }
    }
}
