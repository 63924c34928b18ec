//! The runtime's `TimerLayout`.

use proc_macro2::TokenStream;
use quote::quote;

use super::slots::{owners, row};
use crate::codegen::common::or_none;
use crate::lower::Ir;

pub fn items(ir: &Ir) -> TokenStream {
    let shape = &ir.shape;
    let private = ir.private();
    let (count, timer_at) = owners(ir, &quote!(timer_at), |state| ir.timed_families(state));
    let timer_at = (count > 0).then_some(timer_at);
    let clocks = row(&quote!(#private::storage::Clock), count);
    let computed = ir.candidates.afters.iter().filter(|after| after.is_computed).map(|after| after.slot + 1).max();
    let lengths = row(&quote!(#private::storage::Length), computed.unwrap_or(0).min(count));
    let alarms = row(&quote!(#private::storage::Alarm), shape.timers.len());
    let switches = row(&quote!(::core::primitive::u8), shape.switches.len().div_ceil(8));
    let functions = shape.timers.iter().map(|timer| {
        let name = &shape.functions[timer.function].name;
        let owner = or_none(timer.owner);
        quote!(#private::meta::TimerFunction { name: #name, owner: #owner })
    });
    let switchable = shape.switches.iter().map(|&function| &shape.functions[function].name);
    quote! {
        type Timers = #clocks;
        type Lengths = #lengths;
        type Alarms = #alarms;
        type Switches = #switches;
        const TIMER_FUNCTIONS: &'static [#private::meta::TimerFunction] = &[#(#functions),*];
        const SWITCHABLE: &'static [&'static ::core::primitive::str] = &[#(#switchable),*];
        #timer_at
    }
}
