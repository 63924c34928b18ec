//! Makes a `dyn` class trait something that a live view can show.

use proc_macro2::TokenStream;
use quote::quote;
use syn::WherePredicate;

use crate::lower::Ir;
use crate::shape::Level;
use crate::syntax::{Param, apply, declare, named_lifetimes};

/// The hidden methods of the root's class trait: as declared, and as defined. A supertrait would be simpler, but a
/// feature must not break a mock that implements the trait by hand.
pub fn methods(ir: &Ir) -> [TokenStream; 2] {
    let (live, private, context) = (live(ir), ir.private(), &ir.names[0].context);
    let signatures = [
        quote!(fn __statekit_view(&self) -> #live::View<'_>),
        quote!(fn __statekit_explain(&self, _cx: &#context, _report: &mut dyn ::core::ops::FnMut(#live::Candidate))),
        quote! {
            #[track_caller]
            fn __statekit_goto(&mut self, _state: &::core::primitive::str, _cx: &mut #context)
                -> ::core::result::Result<(), #live::CannotEnter>
        },
    ];
    let bodies = [
        quote!(#live::View::of(self)),
        quote!(#live::explain(self, _cx, _report)),
        quote!(#live::goto_named(self, _state, _cx)),
    ];
    let by_hand = quote!(::core::panic!("only an object of a class can be inspected"));
    [
        quote!(#private::expand::if_inspect! { #(#[doc(hidden)] #signatures { #by_hand })* }),
        quote!(#private::expand::if_inspect! { #(#signatures { #bodies })* }),
    ]
}

fn live(ir: &Ir) -> TokenStream {
    let public = ir.public();
    quote!(#public::live)
}

/// `params` and `predicates` are those of the class trait.
pub fn for_dyn(ir: &Ir, params: &[&Param], predicates: &[&WherePredicate]) -> TokenStream {
    let (live, private, name, arguments) =
        (live(ir), ir.private(), ir.named("Class"), apply(params.iter().copied(), None));
    let ((context, lifetimes), root) = (named_lifetimes(&ir.names[0].context, "cx"), ir.level(Level(0)));
    let lifetimes: Vec<_> = lifetimes.into_iter().map(Param::Lifetime).collect();
    let (plain, with_context) =
        (declare(params.iter().copied()), declare(lifetimes.iter().chain(params.iter().copied())));
    let (send, sync) = (quote!(+ ::core::marker::Send), quote!(+ ::core::marker::Sync));
    let objects =
        [quote!(), send.clone(), quote!(#send #sync)].map(|markers| quote!(dyn #name #arguments #markers + '_));
    let bounds = quote!(where #(#predicates,)*);
    quote!(#private::expand::if_inspect! {#(
        impl #plain #live::Viewable for #objects #bounds {
            fn __view(&self) -> #live::View<'_> { #root::__Class::__statekit_view(self) }
        }

        impl #with_context #live::Inspect<#context> for #objects #bounds {
            fn __explain(&self, cx: &#context, report: &mut dyn ::core::ops::FnMut(#live::Candidate)) {
                #root::__Class::__statekit_explain(self, cx, report)
            }

            fn __goto_named(&mut self, state: &::core::primitive::str, cx: &mut #context)
                -> ::core::result::Result<(), #live::CannotEnter>
            {
                #root::__Class::__statekit_goto(self, state, cx)
            }
        }
    )*})
}
