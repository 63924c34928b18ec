//! Makes a `dyn` class trait something that a live view can show.

use proc_macro2::TokenStream;
use quote::quote;

use super::hidden::Hidden;
use crate::codegen::common::class_trait;
use crate::lower::Ir;
use crate::shape::Level;
use crate::syntax::{Param, declare, named_lifetimes};

pub fn root_methods(ir: &Ir, hidden: &mut Hidden) {
    let live = live(ir);
    let private = ir.private();
    let context = &ir.names[0].context;
    let mut methods = Hidden::default();
    methods.add(ir, &quote!(fn __statekit_view(&self) -> #live::View<'_>), &quote!(#live::View::of(self)));
    methods.add(
        ir,
        &quote!(fn __statekit_fields(&self) -> ::core::option::Option<&dyn ::core::fmt::Debug>),
        &quote!(#live::fields(self)),
    );
    methods.add(
        ir,
        &quote!(fn __statekit_explain(&self, _cx: &#context, _report: &mut dyn ::core::ops::FnMut(#live::Candidate))),
        &quote!(#live::explain(self, _cx, _report)),
    );
    let text = quote!(::core::primitive::str);
    let goto_named = quote! {
        #[track_caller]
        fn __statekit_goto_named(&mut self, _state: &#text, _authored: ::core::option::Option<&#text>, _cx: &mut #context)
            -> ::core::result::Result<(), #live::CannotEnter>
    };
    methods.add(ir, &goto_named, &quote!(#live::Inspect::__goto_named(self, _state, _authored, _cx)));
    hidden.add_if(&quote!(#private::expand::if_inspect), methods);
}

fn live(ir: &Ir) -> TokenStream {
    let public = ir.public();
    quote!(#public::live)
}

pub fn for_dyn(ir: &Ir) -> TokenStream {
    let live = live(ir);
    let private = ir.private();
    let root = ir.level(Level(0));
    let (context, lifetimes) = named_lifetimes(&ir.names[0].context, "cx");
    let lifetimes: Vec<_> = lifetimes.into_iter().map(Param::Lifetime).collect();
    let params = || class_trait::params(ir, ir.shape.level());
    let plain = declare(params());
    let with_context = declare(lifetimes.iter().chain(params()));
    let objects = class_trait::dyn_types(ir);
    let predicates = class_trait::predicates(ir);
    let bounds = quote!(where #(#predicates,)*);
    let text = quote!(::core::primitive::str);
    quote!(#private::expand::if_inspect! {#(
        impl #plain #live::Viewable for #objects + '_ #bounds {
            fn __view(&self) -> #live::View<'_> { #root::__Class::__statekit_view(self) }
        }
        impl #with_context #live::Inspect<#context> for #objects + '_ #bounds {
            fn __fields(&self) -> ::core::option::Option<&dyn ::core::fmt::Debug> {
                #root::__Class::__statekit_fields(self)
            }
            fn __explain(&self, cx: &#context, report: &mut dyn ::core::ops::FnMut(#live::Candidate)) {
                #root::__Class::__statekit_explain(self, cx, report)
            }
            fn __goto_named(&mut self, state: &#text, authored: ::core::option::Option<&#text>, cx: &mut #context)
                -> ::core::result::Result<(), #live::CannotEnter>
            {
                #root::__Class::__statekit_goto_named(self, state, authored, cx)
            }
        }
    )*})
}
