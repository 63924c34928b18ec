//! The runtime's `CandidateLayout`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::common::{Output, any_of, choose_by, optional, or_none, way_path};
use crate::lower::{Class, Ir, Standing};
use crate::shape::{BlockId, Candidate, Length, StateKey, Way};
use crate::tokens::number;

pub fn items(ir: &Ir) -> TokenStream {
    let uninterruptible = ir.shape.states.iter().filter(|(_, state)| state.is_uninterruptible).map(|(key, _)| key);
    let uninterruptible: Vec<_> = uninterruptible.collect();
    let uninterruptible = (!uninterruptible.is_empty())
        .then(|| quote!(const UNINTERRUPTIBLE: &'static [::core::primitive::u16] = &[#(#uninterruptible),*];));
    let conditions = (!ir.candidates.conditions.is_empty()).then(|| conditions(ir));
    let afters = (!ir.candidates.afters.is_empty()).then(|| afters(ir));
    quote!(#uninterruptible #conditions #afters)
}

fn candidate(ir: &Ir, block: BlockId, way: Way, target: Option<StateKey>) -> TokenStream {
    let private = ir.private();
    let home = or_none(ir.shape.blocks[block].state);
    let target = or_none(target);
    let way = way_path(ir, way);
    quote!(#private::meta::Candidate { block: #block, home: #home, target: #target, way: #way })
}

fn conditions(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let ids = ir.ids();
    let option = quote!(::core::option::Option);
    let declared = ir.candidates.conditions.iter().map(|condition| {
        let candidate = candidate(ir, condition.block, condition.way, condition.target);
        let name = &ir.shape.functions[condition.function].name;
        let switch = optional(ir.shape.switch_number(condition.function));
        let test = optional(condition.shared_test);
        quote!(#private::meta::Condition { candidate: #candidate, name: #name, switch: #switch, shared_test: #test })
    });
    let version = |standing: Standing| match standing {
        Standing::In(block) => quote!(#private::meta::Version::In(#block)),
        Standing::IgnoredBy(block) => quote!(#private::meta::Version::IgnoredBy(#block)),
        Standing::Replaced => quote!(#private::meta::Version::Replaced),
    };
    let overridden = ir.candidates.conditions.iter().enumerate();
    let overridden = overridden.filter(|(_, it)| !it.exceptions.is_empty() || it.usual != Standing::In(it.block));
    let arms = overridden.map(|(place, condition)| {
        let patterns = condition.exceptions.values().map(|states| any_of(ir, states));
        let versions = condition.exceptions.keys().copied().map(version);
        let usual = version(condition.usual);
        quote!(#place => #option::Some(match id { #(#patterns => #versions,)* _ => #usual }),)
    });
    let shares_tests = ir.candidates.conditions.iter().any(|condition| condition.shared_test.is_some());
    quote! {
        const SHARES_TESTS: ::core::primitive::bool = #shares_tests;
        const CONDITIONS: &'static [#private::meta::Condition] = &[#(#declared),*];

        #[inline]
        fn overriding_version(condition: ::core::primitive::usize, id: #ids) -> #option<#private::meta::Version> {
            match condition { #(#arms)* _ => #option::None }
        }
    }
}

fn afters(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let ids = ir.ids();
    let option = quote!(::core::option::Option);
    let usize = quote!(::core::primitive::usize);
    let afters = &ir.candidates.afters;
    let declared = afters.iter().map(|after| {
        let candidate = candidate(ir, after.block, after.way, after.target);
        let slot = after.slot;
        quote!(#private::meta::After { candidate: #candidate, slot: #slot })
    });
    let in_slot = |state: StateKey, slot: usize| {
        let numbers = ir.candidates.of_states[state].iter().filter_map(|candidate| match candidate {
            Candidate::After(block) => ir.candidates.after_number(*block),
            Candidate::Conditions(_) => None,
        });
        numbers.into_iter().find(|&after| afters[after].slot == slot)
    };
    let slots = (0..=afters.iter().map(|after| after.slot).max().unwrap_or(0)).map(|slot| {
        let choice = choose_by(ir, &quote!(id), |state| in_slot(state, slot), optional);
        quote!(#slot => #choice,)
    });
    let constants = afters.iter().enumerate().filter(|(_, after)| !after.is_computed).map(|(place, after)| {
        let place = number(place);
        let level = ir.level(ir.shape.blocks[after.block].class);
        let name = Class::after_name(after.block);
        quote!(#place => #option::Some(#level::#name()),)
    });
    quote! {
        const AFTERS: &'static [#private::meta::After] = &[#(#declared),*];

        #[inline]
        fn after_at(id: #ids, slot: #usize) -> #option<#usize> {
            match slot { #(#slots)* _ => #option::None }
        }

        #[inline]
        fn constant_after(after: #usize) -> #option<::core::primitive::f32> {
            match after { #(#constants)* _ => #option::None }
        }
    }
}

/// The lengths stand in the class that has written them, where their names resolve.
pub fn constant_afters(ir: &Ir, out: &mut Output) {
    for (block, seconds) in &ir.afters {
        if ir.shape.blocks[*block].after.as_ref().is_some_and(|after| after.length != Length::Computed) {
            let name = Class::after_name(*block);
            out.hidden.extend(quote!(#[inline(always)] pub fn #name() -> ::core::primitive::f32 { #seconds }));
        }
    }
}
