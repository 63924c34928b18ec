//! The runtime's `CodeLayout`.

use std::collections::HashMap;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::slots::{integer_for, row};
use crate::codegen::common::{Output, choose_by, frames_type, typed_value};
use crate::lower::{Body, Ir};
use crate::shape::{BlockId, FunctionId, Length, StateKey, Wait};
use crate::tokens::{local, number};

pub fn items(ir: &Ir) -> TokenStream {
    let shape = &ir.shape;
    let private = ir.private();
    let frames = frames_type(ir);
    let position = quote!(::core::primitive::u16);
    let call = integer_for(shape.scripts.last().map_or(0, |last| last.end()));
    let calls = row(&call, ir.calls.depth);
    if shape.labels.is_empty() {
        return quote!(
            type Position = ();
            type Clock = ();
            type WaitLength = ();
            type Calls = ();
            type Call = ();
            type Frames = ();
            type Limits = ();
            type Signal = ();
        );
    }
    let scripts = shape.scripts.iter().map(|script| {
        let name = &shape.functions[script.function].name;
        let start = number(script.start);
        let outline = &script.outline;
        let positions = |test: fn(&Wait) -> bool| {
            let positions = script.positions().filter(|(_, wait)| test(wait)).map(|(position, _)| number(position));
            quote!(&[#(#positions),*])
        };
        let keeping = positions(|wait| wait.frame.is_some());
        let holding = positions(|wait| wait.only_holds);
        let unoutlined = positions(|wait| wait.is_frame_unoutlined);
        let needing_length = positions(|wait| wait.needs_saved_length);
        let restarts = script.restarts;
        let byte = |at| u8::from_str_radix(script.clues.get(at..at + 2)?, 16).ok();
        let clues = Literal::byte_string(&Vec::from_iter((0..).step_by(2).map_while(byte)));
        let held = number(script.held);
        let events = script.positions().filter_map(|(position, wait)| {
            let name = &shape.functions[shape.events[wait.event?]].name;
            let [position, number] = [position, wait.event?].map(number);
            Some(quote!(#private::meta::AwaitedEvent { position: #position, number: #number, name: #name }))
        });
        quote!(#private::meta::Script {
            name: #name,
            start: #start,
            waits: #outline,
            restarts: #restarts,
            clues: #clues,
            keeping: #keeping,
            only_holding: #holding,
            unoutlined: #unoutlined,
            needing_length: #needing_length,
            held: #held,
            events: &[#(#events),*],
        })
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
        let label = number(shape.label_number(function)?);
        let start = start_of(&|state| Some((ir.running(state, function)?, function)));
        Some(quote!(#label => #start,))
    });
    let callees =
        shape.scripts.iter().flat_map(|script| script.positions()).filter(|(_, wait)| wait.calls.is_some()).map(
            |(position, wait)| {
                let position = number(position);
                let start = start_of(&|state| ir.callee(state, wait));
                quote!(#position => #start,)
            },
        );
    let plain = shape.scripts.iter().flat_map(|script| script.positions()).filter(|(_, wait)| wait.is_plain).map(
        |(position, wait)| {
            let position = number(position);
            let kind = if wait.length.is_some() { quote!(Sleep) } else { quote!(Call) };
            quote!(#position => ::core::option::Option::Some(#private::storage::PlainWait::#kind),)
        },
    );
    let plain = plain.filter(|_| ir.calls.depth > 0);
    let waits = || shape.scripts.iter().flat_map(|script| &script.waits);
    let longest = waits().filter(|wait| wait.calls.is_none()).filter_map(|wait| wait.length).max();
    let limits = row(&quote!(#private::storage::Limit), ir.calls.limits);
    let inlines_calls = ir.calls.are_inlined && waits().all(|wait| wait.site.is_none());
    // Two values for each event, and one for none.
    let signal = waits().filter_map(|wait| wait.event).max().map_or(quote!(()), |last| integer_for(2 * last + 2));
    let clock = match longest {
        None => quote!(()),
        Some(Length::Short) => quote!(#private::storage::ShortClock),
        Some(_) => quote!(#private::storage::Clock),
    };
    let length = if longest == Some(Length::Computed) { quote!(#private::storage::Length) } else { quote!(()) };
    let names = &shape.labels;
    let id = quote!(<Self as #private::storage::StateLayout>::Id);
    quote! {
        type Position = #position;
        type Clock = #clock;
        type WaitLength = #length;
        type Calls = #calls;
        type Call = #call;
        type Frames = #frames;
        type Limits = #limits;
        type Signal = #signal;
        const INLINES_CALLS: ::core::primitive::bool = #inlines_calls;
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

        #[inline]
        fn plain_wait(position: #position) -> ::core::option::Option<#private::storage::PlainWait> {
            match position { #(#plain)* _ => ::core::option::Option::None }
        }

        #[inline]
        fn constant_wait(position: #position) -> ::core::option::Option<::core::primitive::f32> {
            __statekit::__constant_wait(position)
        }
    }
}

/// The lengths stand in the class that has written them, where their names resolve.
pub fn constant_waits(ir: &Ir, out: &mut Output) {
    if ir.shape.labels.is_empty() && !ir.is_open() {
        return;
    }
    let option = quote!(::core::option::Option);
    let scripts = ir.versions.values().filter_map(|version| match &version.body {
        Body::Script(script) => Some(script),
        _ => None,
    });
    let waits = scripts.flat_map(|script| (script.start + 1..).map(number).zip(script.graph.waits.values()));
    let arms = waits.filter(|(_, wait)| wait.length != Some(Length::Computed)).filter_map(|(position, wait)| {
        let value = typed_value(wait.seconds.as_ref()?, "f32");
        let variable = local("value");
        Some(quote!(#position => { #value #option::Some(#variable) }))
    });
    let otherwise = ir.shape.parent().map_or(quote!(#option::None), |parent| {
        let level = ir.level(parent);
        quote!(#level::__constant_wait(__position))
    });
    out.hidden.extend(quote! {
        #[inline]
        pub fn __constant_wait(__position: ::core::primitive::u16) -> #option<::core::primitive::f32> {
            match __position { #(#arms)* _ => #otherwise }
        }
    });
}
