//! What only a live view needs: data and locals as `Debug`, and where each wait and condition is written.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::common::Output;
use crate::lower::{Body, Ir};
use crate::shape::Level;
use crate::tokens::{file_and_line, last_line, number};

/// The hidden module of each class, from the root down.
fn levels(ir: &Ir) -> impl Iterator<Item = TokenStream> {
    (0..=ir.shape.level().0).map(|level| ir.level(Level(level)))
}

pub fn of_conditions(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let levels = levels(ir);
    quote!(#private::expand::if_inspect! {
        const CONDITION_SOURCES: &'static [&'static [#private::meta::ConditionSource]] = &[#(#levels::__CONDITION_SOURCES),*];
    })
}

pub fn of_data(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let option = quote!(::core::option::Option);
    let data = ir.data_states().map(|state| {
        let ty = ir.state_type(state);
        quote!(#state => #private::probe::Probe::<#ty>::shown(#private::storage::current_or_held(this, held)?),)
    });
    quote!(#private::expand::if_inspect! {
        fn shown_datum<'__a>(
            this: &'__a Self,
            held: #option<&'__a <Self as #private::storage::DataLayout>::Datum>,
            key: ::core::primitive::u16,
        ) -> #option<&'__a dyn ::core::fmt::Debug> {
            match key { #(#data)* _ => #option::None }
        }
    })
}

pub fn of_code(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let levels = levels(ir);
    let frames = quote!(<Self as #private::storage::CodeLayout>::Frames);
    quote!(#private::expand::if_inspect! {
        const SOURCES: &'static [&'static [#private::meta::Source]] = &[#(#levels::__SOURCES),*];

        fn shown_frames<'__a>(frames: &'__a #frames) -> ::core::option::Option<&'__a dyn ::core::fmt::Debug> {
            #private::probe::Probe::<#frames>::shown(frames)
        }
    })
}

/// Those of this class's own scripts and conditions. A subclass has none of its parents' tokens, and so refers to theirs.
pub fn sources(ir: &Ir, out: &mut Output) {
    let scripts = ir.versions.iter().filter_map(|(id, version)| match &version.body {
        Body::Script(script) => Some((ir.handlers[id].syntax.signature.fn_token.span, script)),
        _ => None,
    });
    let sources = scripts.flat_map(|(start, script)| {
        let spans = [start].into_iter().chain(script.graph.waits.values().map(|wait| wait.span));
        (script.start..).map(number).zip(spans)
    });
    let sources = sources.map(|(position, span)| {
        let (file, line) = file_and_line(span);
        let line = number(line);
        quote!((#position, #file, #line))
    });
    let conditions: HashSet<_> = ir.shape.blocks.values().flat_map(|it| &it.conditions).map(|it| it.function).collect();
    let conditions = ir.handlers.values().filter_map(|handler| {
        let function = handler.function.filter(|it| conditions.contains(it))?;
        let syntax = &handler.syntax;
        let block = handler.block;
        let name = &ir.shape.functions[function].name;
        let (file, first) = file_and_line(syntax.signature.fn_token.span);
        let lines = [first, last_line(&syntax.body)].map(number);
        Some(quote!((#block, #name, #file, #(#lines),*)))
    });
    let private = ir.private();
    out.hidden.extend(quote!(#private::expand::if_inspect! {
        pub const __SOURCES: &[#private::meta::Source] = &[#(#sources),*];
        pub const __CONDITION_SOURCES: &[#private::meta::ConditionSource] = &[#(#conditions),*];
    }));
}
