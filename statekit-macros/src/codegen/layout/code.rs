//! The items of `Layout` that have to do with scripts.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::slots::{integer_for, row};
use crate::codegen::common::{choose_by, frames_type};
use crate::lower::Ir;
use crate::shape::{BlockId, FunctionId, StateKey};
use crate::tokens::number;

pub fn items(ir: &Ir) -> TokenStream {
    let (shape, private, frames) = (&ir.shape, ir.private(), frames_type(ir));
    let position = quote!(::core::primitive::u16);
    let call = integer_for(shape.scripts.last().map_or(0, |last| last.end()));
    let calls = row(&call, ir.calls.depth);
    if shape.labels.is_empty() {
        return quote!(
            type Position = ();
            type Clock = ();
            type Calls = ();
            type Call = ();
            type Frames = ();
        );
    }
    let scripts = shape.scripts.iter().map(|script| {
        let (name, start, outline) = (&shape.functions[script.function].name, number(script.start), &script.outline);
        let keeping = script.positions().filter(|(_, wait)| wait.frame.is_some()).map(|(position, _)| number(position));
        quote!(#private::meta::Script { name: #name, start: #start, waits: #outline, keeping: &[#(#keeping),*] })
    });

    let starts: HashMap<_, _> =
        shape.scripts.iter().map(|script| ((script.block, script.function), script.start)).collect();
    let start_of = |script: &dyn Fn(StateKey) -> Option<(BlockId, FunctionId)>| {
        choose_by(
            ir,
            &quote!(id),
            |state| starts.get(&script(state)?).copied(),
            |start| number(start.unwrap_or(0)).into_token_stream(),
        )
    };
    let labels = shape.functions.ids().filter_map(|function| {
        let (label, start) =
            (number(shape.label_number(function)?), start_of(&|state| Some((ir.running(state, function)?, function))));
        Some(quote!(#label => #start,))
    });
    let callees =
        shape.scripts.iter().flat_map(|script| script.positions()).filter(|(_, wait)| wait.calls.is_some()).map(
            |(position, wait)| {
                let (position, start) = (number(position), start_of(&|state| ir.callee(state, wait)));
                quote!(#position => #start,)
            },
        );
    let (names, id) = (&shape.labels, quote!(<Self as #private::storage::Layout>::Id));
    quote! {
        type Position = #position;
        type Clock = ::core::primitive::f32;
        type Calls = #calls;
        type Call = #call;
        type Frames = #frames;
        const LABEL_NAMES: &'static [&'static ::core::primitive::str] = &[#(#names),*];
        const SCRIPTS: &'static [#private::meta::Script] = &[#(#scripts),*];

        #[inline]
        fn label_start(id: #id, label: ::core::primitive::u16) -> #position {
            match label { #(#labels)* _ => 0 }
        }

        #[inline]
        fn callee(id: #id, position: #position) -> #position {
            match position { #(#callees)* _ => 0 }
        }
    }
}
