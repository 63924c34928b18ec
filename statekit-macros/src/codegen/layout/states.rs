//! The runtime's `StateLayout`.

use proc_macro2::TokenStream;
use quote::quote;

use super::description;
use crate::codegen::common::{Flat, Variant, choose_by};
use crate::lower::{Attempt, Ir};
use crate::shape::Hook;

pub fn items(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let ids = ir.ids();
    let description = description::of(ir);
    let inlines_goto = ir.inlines_goto();
    let id = id_of_variant(ir);
    let has_work = has_work(ir);
    quote! {
        type Id = #ids;
        const DESCRIPTION: &'static #private::meta::RawClass = &#description;
        const INLINES_GOTO: ::core::primitive::bool = #inlines_goto;

        #[inline(always)]
        fn id(this: &Self) -> #ids { #id }

        #has_work
    }
}

fn id_of_variant(ir: &Ir) -> TokenStream {
    if !Flat::exists(ir) {
        return quote!(*this);
    }
    let (paths, ids): (Vec<_>, Vec<_>) = Variant::all(ir).into_iter().map(|it| (it.path, ir.id(it.state))).unzip();
    let any_id = ids.last();
    quote!(match this { #(#paths(..) => #ids,)* _ => #any_id })
}

fn has_work(ir: &Ir) -> TokenStream {
    let (private, update) = (ir.private(), Hook::UPDATE.function());
    // The switches of which one must be on, or `None` if one of the functions has no switch.
    let switches = |functions: Vec<_>| functions.into_iter().map(|it| ir.shape.switch_number(it)).collect();
    let of_state = |state| -> [Option<Vec<_>>; 2] {
        let plan = ir.plan(state);
        let conditions = plan.attempts.iter().filter_map(|(attempt, _)| match *attempt {
            Attempt::Condition { block, place, .. } => Some(ir.shape.blocks[block].conditions[place].function),
            Attempt::After { .. } => None,
        });
        // A global condition whose region is closed is tried in no state.
        let globals = ir.global_attempts().into_iter().filter(|(line, ..)| ir.shape.host(*line).is_some());
        let globals = globals.map(|(_, block, place, _)| ir.shape.blocks[block].conditions[place].function);
        let hook = ir.running(state, update).map(|_| update).into_iter().collect();
        [if plan.timers == 0 { switches(hook) } else { None }, switches(conditions.chain(globals).collect())]
    };
    let test = choose_by(ir, &quote!(id), of_state, |switches| {
        let [writes, tries] = switches.map(|it| it.map_or(quote!(true), |all| quote!(false #(|| is_on(#all))*)));
        quote!(#writes || counts_conditions && (#tries))
    });
    quote! {
        #[inline]
        fn has_work(
            id: <Self as #private::storage::StateLayout>::Id,
            counts_conditions: ::core::primitive::bool,
            is_on: impl ::core::ops::Fn(::core::primitive::usize) -> ::core::primitive::bool,
        ) -> ::core::primitive::bool {
            #test
        }
    }
}
