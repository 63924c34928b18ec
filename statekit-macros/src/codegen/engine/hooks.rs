//! Resolves the hooks for objects of exactly this class.

use std::collections::HashSet;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Type;

use super::methods::{self, by_state, call, context_argument, is_declared};
use super::{questions, update};
use crate::lower::Ir;
use crate::shape::{Hook, Role, Script, StateKey};
use crate::tokens::number;

/// The methods that have anything to do.
pub fn resolved(ir: &Ir, object: &TokenStream, context: &Type) -> TokenStream {
    methods::each(ir, object, context, |name, _| match name {
        "exit" => by_state(ir, &Hook::EXIT, &quote!(from)),
        "exit_families" => families(ir, &Hook::EXIT_FAMILY),
        "changed" => {
            let function = Hook::CHANGED.function();
            ir.shape
                .with_body(ir.lookup.global(&ir.shape, function), function)
                .map(|block| call(ir, &Hook::CHANGED, block))
        }
        "enter_families" => families(ir, &Hook::ENTER_FAMILY),
        "enter" => by_state(ir, &Hook::ENTER, &quote!(to)),
        "pause" => by_state(ir, &Hook::PAUSE, &quote!(from)),
        "resume" => by_state(ir, &Hook::RESUME, &quote!(to)),
        "update" => Some(update::body(ir)),
        "ask" => questions::body(ir),
        "run_label" => run_label(ir),
        _ => inherited(ir, name),
    })
}

/// The family hooks that a transition out of `from`, or into `to`, crosses.
fn families(ir: &Ir, hook: &Hook) -> Option<TokenStream> {
    is_declared(ir, hook).then_some(())?;
    let (shape, is_exit) = (&ir.shape, *hook == Hook::EXIT_FAMILY);
    let extended: HashSet<_> = shape.states.values().filter_map(|state| state.base).collect();
    let arm = |state: StateKey| {
        let (mut lineage, id) = (shape.lineage(state).collect::<Vec<_>>(), ir.id(state));
        if !is_exit {
            lineage.reverse();
        }
        let step = |family| {
            let call = call(ir, hook, ir.running(family, hook.function())?);
            // A state that nothing extends is left and entered by every transition that has it at one end.
            Some(if !extended.contains(&family) {
                quote!(#call;)
            } else {
                quote!(if !stays(this, #family, #id) { #call; })
            })
        };
        let steps: TokenStream = lineage.into_iter().filter_map(step).collect();
        (!steps.is_empty()).then(|| quote!(#id => { #steps }))
    };
    let (id, arms) = (if is_exit { quote!(from) } else { quote!(to) }, shape.concrete().filter_map(arm));
    Some(quote!(match #id { #(#arms)* _ => {} }))
}

fn run_label(ir: &Ir) -> Option<TokenStream> {
    let call = |script: &Script| {
        let (path, cx) =
            (ir.version_path(Some(script.block), script.function, Span::call_site()), context_argument(ir));
        quote!(#path(this, run, dt, #cx))
    };
    // A label does nothing at a position that is not its own, so one of them needs no test.
    let mut labels = ir.shape.scripts.iter().filter(|script| ir.shape.functions[script.function].role == Role::Label);
    let otherwise = call(labels.next()?);
    let arms = labels.map(|script| {
        let (start, end, call) = (number(script.start), number(script.end()), call(script));
        quote!(#start..=#end => #call,)
    });
    Some(quote!(match run.position() { #(#arms)* _ => #otherwise }))
}

/// What each `super` and `global` call of a hook reaches in this class.
fn inherited(ir: &Ir, method: &str) -> Option<TokenStream> {
    let arm = |(id, site): (_, &crate::shape::Site)| {
        let call = call(ir, Hook::of(site.function).filter(|hook| hook.inherited == method)?, ir.reached(site)?);
        Some(quote!(#id => #call,))
    };
    let arms: TokenStream = ir.shape.sites.iter().filter_map(arm).collect();
    (!arms.is_empty()).then(|| quote!(match site { #arms _ => {} }))
}
