//! The steps of `update`, for objects of exactly this class.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::attempts;
use super::methods::{by_state, context_argument, unless_off};
use crate::codegen::common::choose_by;
use crate::lower::Ir;
use crate::shape::{BlockId, Hook, Role};

pub fn body(ir: &Ir) -> TokenStream {
    let (shape, public, private) = (&ir.shape, ir.public(), ir.private());
    let id = quote!(#public::Stateful::state(this).id());
    let transitions = choose_by(ir, &id, |state| ir.plan(state), |plan| attempts::of(ir, &plan));
    let hook = by_state(ir, &Hook::UPDATE, &id).map(|hook| unless_off(ir, Hook::UPDATE.function(), hook, &quote!(())));
    let has_labels = shape.scripts.iter().any(|script| shape.functions[script.function].role == Role::Label);
    let code = has_labels.then(|| quote!(#private::script::run_code(this, dt, cx);));

    let count = (!shape.timers.is_empty()).then(|| quote!(#private::engine::count_timers(this, dt);));
    let timers = shape.timers.iter().enumerate().filter(|(_, it)| !ir.refused_timers.contains(&it.function)).map(
        |(place, timer)| {
            let call = |block: Option<BlockId>| {
                let (path, cx) =
                    (block.map(|_| ir.version_path(block, timer.function, Span::call_site())), context_argument(ir));
                path.map_or(quote!(()), |path| quote!(#path(this, #cx)))
            };
            let choice = unless_off(
                ir,
                timer.function,
                choose_by(ir, &id, |state| ir.running(state, timer.function), call),
                &quote!(()),
            );
            quote!(if #private::engine::rings(this, #place) { #choice })
        },
    );
    quote!(#count #transitions; #hook; #code #(#timers)*)
}
