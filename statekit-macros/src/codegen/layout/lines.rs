//! The runtime's `Layout` itself: the stack, regions and histories.

use proc_macro2::TokenStream;
use quote::quote;

use super::slots::{integer_for, row};
use crate::codegen::common::or_none;
use crate::lower::Ir;
use crate::shape::Line;

pub fn items(ir: &Ir) -> TokenStream {
    let (shape, private) = (&ir.shape, ir.private());
    let many = |item: TokenStream, count| row(&quote!(::core::option::Option<#private::storage::#item<Self>>), count);
    let (stack, regions) = (many(quote!(Paused), shape.stack), many(quote!(Line), shape.regions.len()));
    let has_marks = !shape.regions.is_empty() || shape.stack > 0 && shape.hooks_reach_goto();
    let marks = row(&quote!(#private::storage::Mark), if has_marks { shape.regions.len() + 1 } else { 0 });
    let has_parts = |family| shape.states[family].data.is_some() || ir.lookup.has_timer(shape, family);
    let shares_parts = shape.stack > 0 && shape.states.values().filter_map(|state| state.base).any(has_parts);
    let uninterruptible = shape.states.iter().filter(|(_, state)| state.is_uninterruptible).map(|(key, _)| key);
    let (region_items, history_items) = ((!shape.regions.is_empty()).then(|| region_items(ir)), history_items(ir));
    quote! {
        type Stack = #stack;
        type Regions = #regions;
        type Marks = #marks;
        const SHARES_PARTS: ::core::primitive::bool = #shares_parts;
        const UNINTERRUPTIBLE: &'static [::core::primitive::u16] = &[#(#uninterruptible),*];
        #region_items
        #history_items
    }
}

fn region_items(ir: &Ir) -> TokenStream {
    let (shape, private) = (&ir.shape, ir.private());
    let regions = shape.regions.iter().zip((1..).map(Line)).map(|(region, line)| {
        let way =
            std::iter::successors(Some(line), |&line| Some(shape.above(line)).filter(|&above| above != Line::MAIN));
        let (key, host, above) = (region.key, or_none(region.host), shape.above(line));
        quote!(#private::meta::Region { key: #key, host: #host, above: #above, way: &[#(#way),*] })
    });
    let (lines, order) =
        (shape.states.ids().map(|state| shape.line_of(state)), shape.entry_order().into_iter().skip(1));
    let switch_lines = shape.switch_homes.iter().map(|&home| shape.line_of_home(home));
    quote! {
        const REGIONS: &'static [#private::meta::Region] = &[#(#regions),*];
        const LINES: &'static [::core::primitive::u8] = &[#(#lines),*];
        const ENTRY_ORDER: &'static [::core::primitive::u8] = &[#(#order),*];
        const SWITCH_LINES: &'static [::core::primitive::u8] = &[#(#switch_lines),*];
    }
}

fn history_items(ir: &Ir) -> TokenStream {
    let (shape, private) = (&ir.shape, ir.private());
    if shape.histories.is_empty() {
        return quote!(
            type Memories = ();
            type Memory = ();
        );
    }
    let (memory, count) = (integer_for(shape.states.len()), shape.histories.len());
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
