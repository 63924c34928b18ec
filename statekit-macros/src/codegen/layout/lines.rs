//! The runtime's `Layout` itself: the stack, regions and histories.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::slots::{integer_for, row};
use crate::codegen::common::or_none;
use crate::lower::Ir;
use crate::shape::{Line, Role};

pub fn items(ir: &Ir) -> TokenStream {
    let shape = &ir.shape;
    let private = ir.private();
    let many = |item: TokenStream, count| row(&quote!(::core::option::Option<#item>), count);
    let stack = many(quote!(#private::storage::Paused<Self>), shape.stack);
    let regions = many(quote!(#private::storage::Line<Self>), shape.regions.len());
    let lines = shape.regions.len() + 1;
    let marks = row(&quote!(#private::storage::Mark), if lines > 1 { lines } else { 0 });
    let waiting = if shape.defers_transitions() { lines + shape.stack } else { 0 };
    let deferred = many(quote!(#private::storage::Request<Self>), waiting);
    let datum = quote!((::core::primitive::u16, <Self as #private::storage::DataLayout>::Datum));
    let host_data = many(datum, most_host_data(ir));

    let has_parts = |family| shape.states[family].data.is_some() || ir.lookup.has_timer(shape, family);
    let shares_parts = shape.stack > 0 && shape.states.values().filter_map(|state| state.base).any(has_parts);
    let shares_parts = shares_parts.then(|| {
        quote!(
            const SHARES_PARTS: ::core::primitive::bool = true;
        )
    });
    let labels = shape.scripts.iter().filter(|script| shape.functions[script.function].role == Role::Label);
    let scripted: HashSet<_> = labels.map(|label| shape.line_of_home(shape.blocks[label.block].state)).collect();
    let scripted = (!scripted.is_empty()).then(|| {
        let lines = shape.entry_order().into_iter().filter(|line| scripted.contains(line));
        quote!(const SCRIPTED_LINES: &'static [::core::primitive::u8] = &[#(#lines),*];)
    });
    let region_items = (lines > 1).then(|| region_items(ir));
    let history_items = history_items(ir);
    let authored = if shape.authored { quote!(#private::storage::AuthoredName) } else { quote!(()) };
    quote! {
        type Stack = #stack;
        type Regions = #regions;
        type Marks = #marks;
        type Deferred = #deferred;
        type HostData = #host_data;
        type Authored = #authored;
        #shares_parts
        #scripted
        #region_items
        #history_items
    }
}

/// How many families with data a region lies in, at most.
fn most_host_data(ir: &Ir) -> usize {
    let of_region = |key| ir.shape.hosts(key).map(|host| ir.live_data(host).len()).sum();
    ir.shape.regions.iter().map(|region| of_region(region.key)).max().unwrap_or(0)
}

fn region_items(ir: &Ir) -> TokenStream {
    let shape = &ir.shape;
    let private = ir.private();
    let regions = shape.regions.iter().zip((1..).map(Line)).map(|(region, line)| {
        let way =
            std::iter::successors(Some(line), |&line| Some(shape.above(line)).filter(|&above| above != Line::MAIN));
        let key = region.key;
        let host = or_none(region.host);
        let above = shape.above(line);
        quote!(#private::meta::Region { key: #key, host: #host, above: #above, way: &[#(#way),*] })
    });
    let lines = shape.states.ids().map(|state| shape.line_of(state));
    let order = shape.entry_order().into_iter().skip(1);
    let switch_lines = shape.switch_homes.iter().map(|&home| shape.line_of_home(home));
    let automatic_order = shape.automatic_order();
    let have_data = ir.data_states().any(|state| shape.line_of(state) != Line::MAIN);
    quote! {
        const REGIONS_HAVE_DATA: ::core::primitive::bool = #have_data;
        const AUTOMATIC_ORDER: &'static [::core::primitive::u8] = &[#(#automatic_order),*];
        const REGIONS: &'static [#private::meta::Region] = &[#(#regions),*];
        const LINES: &'static [::core::primitive::u8] = &[#(#lines),*];
        const ENTRY_ORDER: &'static [::core::primitive::u8] = &[#(#order),*];
        const SWITCH_LINES: &'static [::core::primitive::u8] = &[#(#switch_lines),*];
    }
}

fn history_items(ir: &Ir) -> TokenStream {
    let shape = &ir.shape;
    let private = ir.private();
    if shape.histories.is_empty() {
        return quote!(
            type Memories = ();
            type Memory = ();
        );
    }
    let memory = integer_for(shape.states.len() + 1);
    let count = shape.histories.len();
    let histories = shape.histories.iter().map(|crate::shape::History { family, is_own, is_deep, keeps_deep }| {
        quote!(#private::meta::History { family: #family, is_own: #is_own, is_deep: #is_deep, keeps_deep: #keeps_deep })
    });
    let defaults = shape.states.values().map(|state| or_none(state.default));
    quote! {
        type Memories = [#memory; #count];
        type Memory = #memory;
        const HISTORIES: &'static [#private::meta::History] = &[#(#histories),*];
        const DEFAULTS: &'static [::core::primitive::u16] = &[#(#defaults),*];
    }
}
