//! The runtime's `Layout`: which parts a class's `State` has, and where each state keeps its own.

use proc_macro2::TokenStream;
use quote::ToTokens;

use super::{Output, choose_by, data, describe};
use crate::lists::Listed;
use crate::model::Class;
use crate::paths::number;
use crate::resolve::hooks_reach_goto;
use crate::shape::StateKey;

/// The timed states that hold `state`, in the order of their slots.
pub fn timers(class: &Class, state: StateKey) -> Vec<StateKey> {
    class.shape.lineage(state).into_iter().rev().filter_list(|&family| class.lookup.has_timer(&class.shape, family))
}

/// Whether each `goto` gets its own copy of the transition. A copy starts out with the hooks of every state, which the
/// optimizer must then prune, so in a large class they would cost too much build time.
pub fn inlines_goto(class: &Class) -> bool {
    const MAX_COPIED_ARMS: usize = 2048;

    let blocks = class.shape.blocks.iter();
    let sites = blocks.map(|block| {
        let gotos: usize = block.versions.iter().map(|version| version.gotos.len()).sum();
        gotos + block.conditions.len() + usize::from(block.after.is_some())
    });
    // Calls from outside the module cannot be counted, so assume at least one for each state.
    let states = class.shape.states.len();
    sites.sum::<usize>().max(states) * states <= MAX_COPIED_ARMS
}

pub fn generate(class: &Class, out: &mut Output) {
    let (ids, private, flat) = (class.ids(), class.private(), data::Flat::of(class));
    let (impl_generics, ty, bounds) = (&flat.generics, &flat.ty, &flat.bounds);
    let (data, description) = (data::layout_items(class), describe::description(class));
    let (timers, code, guard) = (timer_items(class), code_items(class), guard_items(class));
    let inlines_goto = inlines_goto(class);
    out.impls.extend(code! {
        impl #impl_generics #private::Layout for #ty #bounds {
            type Id = #ids;
            const DESCRIPTION: &'static #private::RawClass = &#description;
            const INLINES_GOTO: ::core::primitive::bool = #inlines_goto;
            #data
            #timers
            #code
            #guard
        }
    });
    if class.parent.is_none() {
        stateful(class, ty, out);
    }
}

fn stateful(class: &Class, flat: &TokenStream, out: &mut Output) {
    let (public, object, generics) = (class.public(), class.object(), crate::paths::declare(class.all_params()));
    let bounds = class.where_clause(&class.header.storage_predicates);
    let layout = if class.is_open() { super::kind::real_layout(class) } else { flat.clone() };
    let span = proc_macro2::Span::call_site().located_at(class.header.name.span());
    let ([get, get_mut], private) = (crate::derive::accessors(proc_macro2::Span::call_site()), class.private());
    let (shared, exclusive) = (code!(Self::#get(self)), code!(Self::#get_mut(this)));
    // With one span, the compiler reports only one of the two if they fail.
    let (shared, exclusive) = (code_at!(span=> ({ #shared })), code_at!(span=> ({ #exclusive })));
    out.impls.extend(code! {
        impl #generics #public::Stateful for #object #bounds {
            type __Layout = #layout;

            #[inline(always)]
            fn state(&self) -> &#public::State<Self> {
                #private::StateField::<Self>::get #shared
            }

            #[inline(always)]
            fn __state_mut(this: &mut Self) -> &mut #public::State<Self> {
                #private::StateField::<Self>::get_mut #exclusive
            }
        }
    });
}

/// The number of slots, and a function from an id and a slot to the key of the state that has that slot.
pub fn slots(class: &Class, name: &TokenStream, owners: &dyn Fn(StateKey) -> Vec<StateKey>) -> (usize, TokenStream) {
    let count = class.shape.concrete().into_iter().map(|state| owners(state).len()).max().unwrap_or(0);
    let key = |key: Option<StateKey>| match key.map(number) {
        Some(key) => code!(::core::option::Option::Some(#key)),
        None => code!(::core::option::Option::None),
    };
    let arms =
        (0..count).map_list(|slot| choose_by(class, &code!(id), &|state| owners(state).get(slot).copied(), &key));
    let (slots, private) = ((0..count).map_list(number), class.private());
    let function = code! {
        #[inline]
        fn #name(
            id: <Self as #private::Layout>::Id,
            slot: ::core::primitive::usize,
        ) -> ::core::option::Option<::core::primitive::u16> {
            match slot { #(#slots => #arms,)* _ => ::core::option::Option::None }
        }
    };
    (count, function)
}

fn timer_items(class: &Class) -> TokenStream {
    match slots(class, &code!(timer_at), &|state| timers(class, state)) {
        (0, _) => code!(
            type Timers = ();
        ),
        (count, timer_at) => code!(type Timers = [::core::primitive::f32; #count]; #timer_at),
    }
}

fn code_items(class: &Class) -> TokenStream {
    let (shape, private) = (&class.shape, class.private());
    if shape.labels.is_empty() {
        return code!(
            type Position = ();
            type Clock = ();
        );
    }
    let versions = shape.scripts().into_iter().map_list(|(_, function, script)| {
        let (label, start, waits) = (shape.functions[function].label.map(number), number(script.start), &script.waits);
        code!(#private::Label { number: #label, start: #start, waits: #waits })
    });
    let mut starts = TokenStream::new();
    for (function, declared) in shape.functions.iter().enumerate() {
        let Some(label) = declared.label.map(number) else { continue };
        let start =
            |state| Some(shape.blocks[class.running(state, function)?].version(function)?.script.as_ref()?.start);
        let start = choose_by(class, &code!(id), &start, &|start| number(start.unwrap_or(0)).into_token_stream());
        starts.extend(code!(#label => #start,));
    }
    let names = &shape.labels;
    code! {
        type Position = ::core::primitive::u16;
        type Clock = ::core::primitive::f32;
        const LABEL_NAMES: &'static [&'static ::core::primitive::str] = &[#(#names),*];
        const LABELS: &'static [#private::Label] = &[#(#versions),*];

        #[inline]
        fn label_start(id: <Self as #private::Layout>::Id, label: ::core::primitive::u16) -> ::core::primitive::u16 {
            match label { #starts _ => 0 }
        }
    }
}

fn guard_items(class: &Class) -> TokenStream {
    if !hooks_reach_goto(&class.shape) {
        return code!(
            type Guard = ();
        );
    }
    let private = class.private();
    code! {
        type Guard = ::core::primitive::u8;

        #[inline]
        fn trail() -> ::core::option::Option<&'static #private::Trail> {
            static TRAIL: #private::Trail = #private::Trail::new();
            ::core::option::Option::Some(&TRAIL)
        }
    }
}
