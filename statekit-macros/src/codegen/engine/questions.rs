//! Lets `explain` ask one condition, or the length of one `after`, and take no transition.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::attempts::{condition_call, seconds};
use crate::lower::Ir;
use crate::shape::Condition;

pub fn body(ir: &Ir) -> Option<TokenStream> {
    let (shape, private) = (&ir.shape, ir.private());
    let (question, option) = (quote!(#private::engine::Question), quote!(::core::option::Option));
    let conditions: BTreeMap<_, &Condition> =
        shape.blocks.values().flat_map(|block| &block.conditions).map(|it| (it.function, it)).collect();
    let versions = shape.blocks.iter().flat_map(|(id, block)| block.versions.iter().map(move |it| (id, it)));
    let asked = versions.filter(|(_, version)| !version.ignored).filter_map(|(block, version)| {
        let (condition, name) = (conditions.get(&version.function)?, &shape.functions[version.function].name);
        let call = condition_call(ir, version.function, block);
        let answer = match (condition.supplies, condition.target) {
            (false, _) => quote!(#private::engine::unpicked(#call)),
            (true, Some(_)) => quote!(#private::engine::unpicked(#option::is_some(&#call))),
            (true, None) => quote!(#private::engine::picked_key(this, #call)),
        };
        Some(quote!(#question::Condition(#block, #name, answer) => *answer = #answer,))
    });
    let timed = shape.blocks.iter().filter(|(_, block)| block.after.is_some()).map(|(block, _)| {
        let seconds = seconds(ir, block);
        quote!(#question::After(#block, length) => *length = #seconds,)
    });
    let arms: TokenStream = asked.chain(timed).collect();
    (!arms.is_empty()).then(|| quote!(match question { #arms _ => {} }))
}
