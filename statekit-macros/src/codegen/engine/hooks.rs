//! Resolves the hooks for objects of exactly this class.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::calls::{call, is_declared};
use super::methods::{Method, Signatures};
use super::{candidates, update};
use crate::codegen::common::choose_by;
use crate::lower::Ir;
use crate::shape::{BlockId, Hook, StateKey};

/// The methods that have anything to do.
pub fn resolved(ir: &Ir, object: &TokenStream, context: &Type) -> TokenStream {
    let private = ir.private();
    Signatures { ir, object, context }.each(|method, _| match method {
        Method::Dispatch(hook) => dispatch(ir, hook),
        Method::Inherited(hook) => inherited(ir, hook.inherited),
        Method::Timer => update::timer_functions(ir),
        Method::RunLabel => update::labels(ir),
        Method::GlobalCandidates => candidates::of_global_blocks(ir),
        Method::Candidates => candidates::of_state_blocks(ir),
        Method::ComputeAfter => candidates::computed_lengths(ir),
        Method::Shown => Some(quote!(#private::probe::Probe::<#object>::shown(this))),
    })
}

fn dispatch(ir: &Ir, hook: &Hook) -> Option<TokenStream> {
    let function = hook.function();
    let by_state = |id: TokenStream| {
        let body = |block: Option<BlockId>| block.map_or(quote!(()), |block| call(ir, hook, block));
        is_declared(ir, hook).then(|| choose_by(ir, &id, |state| ir.running(state, function), body))
    };
    match *hook {
        Hook::UPDATE => update::hooks(ir),
        Hook::CHANGED => {
            ir.shape.with_body(ir.lookup.global(&ir.shape, function), function).map(|block| call(ir, hook, block))
        }
        Hook::ENTER_FAMILY | Hook::EXIT_FAMILY => families(ir, hook),
        Hook::EXIT | Hook::PAUSE => by_state(quote!(from)),
        _ => by_state(quote!(to)),
    }
}

/// The family hooks that a transition out of `from`, or into `to`, crosses.
fn families(ir: &Ir, hook: &Hook) -> Option<TokenStream> {
    is_declared(ir, hook).then_some(())?;
    let shape = &ir.shape;
    let is_exit = *hook == Hook::EXIT_FAMILY;
    let extended: HashSet<_> = shape.states.values().filter_map(|state| state.base).collect();
    let arm = |state: StateKey| {
        let mut lineage = shape.lineage(state).collect::<Vec<_>>();
        let id = ir.id(state);
        if !is_exit {
            lineage.reverse();
        }
        let step = |family| {
            let call = call(ir, hook, ir.running(family, hook.function())?);
            // A state that nothing extends is left and entered by every transition that has it at one end.
            Some(if !extended.contains(&family) { quote!(#call;) } else { quote!(if !stays(#family, #id) { #call; }) })
        };
        let steps: TokenStream = lineage.into_iter().filter_map(step).collect();
        (!steps.is_empty()).then(|| quote!(#id => { #steps }))
    };
    let id = if is_exit { quote!(from) } else { quote!(to) };
    let arms = shape.concrete().filter_map(arm);
    Some(quote!(match #id { #(#arms)* _ => {} }))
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
