//! The runtime's `Virtual`: which block each call reaches in this class.

use quote::quote;

use crate::codegen::common::{Flat, Output, or_none};
use crate::lower::{Choice, Ir, Route};
use crate::tokens::number;

pub fn generate(ir: &Ir, out: &mut Output) {
    let shape = &ir.shape;
    let private = ir.private();
    let Flat { ty, generics, bounds, .. } = Flat::of(ir);
    let mut is_stateful = shape.functions.map(|_, _| false);
    for version in shape.blocks.values().filter(|block| block.state.is_some()).flat_map(|block| &block.versions) {
        is_stateful[version.function] = true;
    }
    let concrete: Vec<_> = shape.concrete().collect();
    let by_state =
        shape.functions.ids().filter(|&it| is_stateful[it] && ir.routes[it] == Route::Table).map(|function| {
            let Choice { arms, otherwise } = Choice::by(shape.concrete(), |state| ir.running(state, function));
            let arms = arms.into_iter().map(|(block, states)| {
                let indices = states.into_iter().filter_map(|it| concrete.binary_search(&it).ok()).map(number);
                let block = or_none(block);
                quote!(#(#indices)|* => then(#block),)
            });
            let otherwise = or_none(otherwise);
            quote!(#function => match index { #(#arms)* _ => then(#otherwise) },)
        });
    let globals = shape.functions.ids().map(|function| or_none(ir.lookup.global(shape, function)));
    let lines: Vec<_> =
        shape.functions.ids().filter(|_| !shape.regions.is_empty()).map(|it| shape.called_lines(it)).collect();
    let sites = shape.sites.values().map(|site| or_none(ir.reached(site)));
    out.impls.extend(quote! {
        impl #generics #private::inherit::Virtual for #ty #bounds {
            const SITES: &'static [::core::primitive::u16] = &[#(#sites),*];
            const GLOBALS: &'static [::core::primitive::u16] = &[#(#globals),*];
            const FUNCTION_LINES: &'static [&'static [::core::primitive::u8]] = &[#(&[#(#lines),*]),*];

            #[inline(always)]
            fn block<const __F: ::core::primitive::usize, __R>(
                id: <Self as #private::storage::StateLayout>::Id,
                then: impl ::core::ops::FnOnce(::core::primitive::u16) -> __R,
            ) -> __R {
                let index = id as ::core::primitive::u16;
                match __F { #(#by_state)* _ => then(<Self as #private::inherit::Virtual>::GLOBALS[__F]) }
            }
        }
    });
}
