//! The runtime's `Layout`: which parts a class's `State` has, and where each state keeps its own.

mod code;
mod data;
mod description;
mod lines;
mod shown;
mod slots;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::common::{Flat, Output, View, choose_by, or_none, real_layout};
use crate::lower::{Attempt, Ir};
use crate::shape::Hook;

pub fn generate(ir: &Ir, out: &mut Output) {
    let (ids, private, Flat { ty, generics, bounds, .. }) = (ir.ids(), ir.private(), Flat::of(ir));
    let (description, inlines_goto) = (description::of(ir), ir.inlines_goto());
    let items = [
        data::items(ir),
        timer_items(ir),
        code::items(ir),
        lines::items(ir),
        has_work(ir),
        guard_items(ir),
        shown::items(ir),
    ];
    shown::sources(ir, out);
    out.impls.extend(quote! {
        impl #generics #private::storage::Layout for #ty #bounds {
            type Id = #ids;
            const DESCRIPTION: &'static #private::meta::RawClass = &#description;
            const INLINES_GOTO: ::core::primitive::bool = #inlines_goto;
            #(#items)*
        }
    });
    if ir.parent.is_none() {
        stateful(ir, if ir.is_open() { real_layout(ir) } else { ty }, out);
    }
}

fn stateful(ir: &Ir, layout: TokenStream, out: &mut Output) {
    let (View { generics, object, bounds, .. }, public, private) = (View::for_storage(ir), ir.public(), ir.private());
    let (span, [get, get_mut]) =
        (Span::call_site().located_at(ir.header.name.span()), crate::derive::accessors(Span::call_site()));
    let (field, field_mut, notice) = (quote!(Self::#get(this)), quote!(Self::#get_mut(this)), quote!(notice));
    // With one span, the compiler reports only one of these if they fail.
    let [shared, exclusive, named] =
        [&quote!(Self::#get(self)), &field_mut, &field].map(|it| quote_spanned!(span=> ({ #it })));
    let with_notice = quote_spanned!(span=> ({ #field_mut }, #notice));
    out.impls.extend(quote! {
        impl #generics #public::Stateful for #object #bounds {
            type __Layout = #layout;

            #[inline(always)]
            fn state(&self) -> &#public::State<Self> {
                #private::class::StateField::<Self>::get #shared
            }

            #[inline(always)]
            fn __state_mut(this: &mut Self) -> &mut #public::State<Self> {
                #private::class::StateField::<Self>::get_mut #exclusive
            }

            #[inline(always)]
            fn __id(this: &Self) -> ::core::option::Option<&dyn ::core::fmt::Display> {
                #private::class::StateField::<Self>::name #named.or(Self::__statekit_id(this))
            }

            #[inline(always)]
            fn __notify(this: &mut Self, notice: #private::meta::Notice<#public::Id<Self>>) {
                #private::class::StateField::<Self>::notice #with_notice
            }

            #[inline(always)]
            fn __field(this: &Self) -> &dyn ::core::any::Any where Self: 'static { #field }

            #[inline(always)]
            fn __field_mut(this: &mut Self) -> &mut dyn ::core::any::Any where Self: 'static { #field_mut }
        }
    });
}

fn timer_items(ir: &Ir) -> TokenStream {
    let (shape, private) = (&ir.shape, ir.private());
    let (count, timer_at) = slots::owners(ir, &quote!(timer_at), |state| ir.timed_families(state));
    let (afters, timer_at) = (slots::row(&quote!(::core::primitive::f32), count), (count > 0).then_some(timer_at));
    let alarms = slots::row(&quote!(#private::storage::Alarm), shape.timers.len());
    let sums = count + usize::from(!shape.labels.is_empty());
    let remainders = slots::row(&quote!(::core::primitive::f32), if shape.has_fine_time { sums } else { 0 });
    let of_alarms =
        slots::row(&quote!(::core::primitive::f32), if shape.has_fine_time { shape.timers.len() } else { 0 });
    let switches = slots::row(&quote!(::core::primitive::u8), shape.switches.len().div_ceil(8));
    let (timers, owners): (Vec<_>, Vec<_>) =
        shape.timers.iter().map(|it| (&shape.functions[it.function].name, or_none(it.owner))).unzip();
    let switchable = shape.switches.iter().map(|&function| &shape.functions[function].name);
    quote! {
        type Timers = #afters;
        type Remainders = #remainders;
        type AlarmRemainders = #of_alarms;
        type Alarms = #alarms;
        type Switches = #switches;
        const TIMER_FUNCTIONS: &'static [#private::meta::TimerFunction] = &[#(#private::meta::TimerFunction { name: #timers, owner: #owners }),*];
        const SWITCHABLE: &'static [&'static ::core::primitive::str] = &[#(#switchable),*];
        #timer_at
    }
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
            id: <Self as #private::storage::Layout>::Id,
            counts_conditions: ::core::primitive::bool,
            is_on: impl ::core::ops::Fn(::core::primitive::usize) -> ::core::primitive::bool,
        ) -> ::core::primitive::bool {
            #test
        }
    }
}

fn guard_items(ir: &Ir) -> TokenStream {
    if !ir.shape.hooks_reach_goto() {
        return quote!(
            type Guard = ();
        );
    }
    let (private, exit_reaches_goto) = (ir.private(), ir.shape.exit_reaches_goto());
    quote! {
        type Guard = ::core::primitive::u8;
        const EXIT_REACHES_GOTO: ::core::primitive::bool = #exit_reaches_goto;

        #[inline]
        fn trail() -> ::core::option::Option<&'static #private::storage::Trail> {
            static TRAIL: #private::storage::Trail = #private::storage::Trail::new();
            ::core::option::Option::Some(&TRAIL)
        }
    }
}
