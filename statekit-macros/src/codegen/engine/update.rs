//! The handlers that an `update` runs, for objects of exactly this class.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::calls::{call, context_argument, is_declared, takes_context};
use crate::codegen::common::{choose_in, through_lines};
use crate::lower::Ir;
use crate::shape::{BlockId, FunctionId, Hook, Line, Role, Script};
use crate::tokens::number;

/// The `update` hook of each live line.
pub fn hooks(ir: &Ir) -> Option<TokenStream> {
    is_declared(ir, &Hook::UPDATE).then_some(())?;
    let private = ir.private();
    let update = Hook::UPDATE.function();
    let body = |block: Option<BlockId>| block.map_or(quote!(()), |block| call(ir, &Hook::UPDATE, block));
    let of_line = |line: Line| {
        let choice = |id| unless_off(ir, update, choose_in(ir, line, &id, |state| ir.running(state, update), body));
        if line == Line::MAIN {
            return choice(quote!(to));
        }
        let choice = choice(quote!(id));
        quote!(if let ::core::option::Option::Some(id) = #private::engine::updated_id(this, #line) { #choice })
    };
    let lines = ir.shape.entry_order().into_iter().map(of_line);
    Some(quote!(#(#lines;)*))
}

pub fn timer_functions(ir: &Ir) -> Option<TokenStream> {
    let timers = ir.shape.timers.iter().enumerate().filter(|(_, it)| !ir.refused_timers.contains(&it.function));
    let arms = timers.map(|(place, timer)| {
        let cx = takes_context(ir, timer.function).then(|| quote!(cx));
        let calls = through_lines(ir, timer.function, &quote!(this), |block| {
            let path = block.map(|_| ir.version_path(block, timer.function, Span::call_site()));
            path.map_or(quote!(()), |path| quote!(#path(this, #cx)))
        });
        let note = ir.note_of_event(timer.function, &quote!(this)).into_iter();
        let calls = unless_off(ir, timer.function, quote!(#(#note;)* #calls));
        quote!(#place => { #calls })
    });
    let arms: TokenStream = arms.collect();
    (!arms.is_empty()).then(|| quote!(match timer { #arms _ => {} }))
}

pub fn labels(ir: &Ir) -> Option<TokenStream> {
    let cx = context_argument(ir);
    let call = |script: &Script| {
        let path = ir.version_path(Some(script.block), script.function, Span::call_site());
        quote!(#path(this, run, dt, #cx))
    };
    // A label does nothing at a position that is not its own, so one of them needs no test.
    let mut labels = ir.shape.scripts.iter().filter(|script| ir.shape.functions[script.function].role == Role::Label);
    let otherwise = call(labels.next()?);
    let arms = labels.map(|script| {
        let start = number(script.start);
        let end = number(script.end());
        let call = call(script);
        quote!(#start..=#end => #call,)
    });
    Some(quote!(match run.position() { #(#arms)* _ => #otherwise }))
}

fn unless_off(ir: &Ir, function: FunctionId, call: TokenStream) -> TokenStream {
    let Some(switch) = ir.shape.switch_number(function) else { return call };
    let private = ir.private();
    quote!(if !#private::engine::is_off(this, #switch) { #call })
}
