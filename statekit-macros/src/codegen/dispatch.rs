//! A root class's inherent methods. A subclass's are in its traits.

use proc_macro2::TokenStream;
use quote::quote;

use super::common::{Output, View, context_parameter, methods_in};
use crate::lower::Ir;
use crate::shape::PartId;
use crate::tokens::name_of;

/// The methods that stand in a part, or else in the class's module.
pub fn inherent(ir: &Ir, part: Option<PartId>) -> TokenStream {
    let mut by_naming = vec![TokenStream::new(); ir.names.len()];
    for method in methods_in(ir, part).filter(|_| ir.parent.is_none()) {
        let interface = &method.interface;
        let syntax = &method.first.syntax;
        let definition = method.definition(&syntax.visibility, &syntax.signature.ident);
        by_naming[method.naming].extend(quote!(#interface #definition));
    }
    let in_impl = |(naming, methods)| {
        let View { generics, object, bounds, .. } = View::named(ir, naming);
        quote!(impl #generics #object #bounds { #methods })
    };
    ir.names.iter().zip(by_naming).filter(|(_, methods)| !methods.is_empty()).map(in_impl).collect()
}

pub fn generate(ir: &Ir, out: &mut Output) {
    if ir.parent.is_some() {
        return;
    }
    out.module.extend(inherent(ir, None));

    let View { generics, object, bounds, .. } = View::of(ir);
    let public = ir.public();
    let private = ir.private();
    let (cx, pass) = context_parameter(ir);
    let goto_docs = format!(
        "Moves this `{}` to another state at once: a state, a state's data, or an id.",
        name_of(&ir.header.name)
    );
    let stack = (ir.shape.stack > 0).then(|| stack_methods(ir));
    out.impls.extend(quote! {
        impl #generics #object #bounds {
            #stack

            #[doc = #goto_docs]
            ///
            /// # Panics
            ///
            /// If the state needs data that is not live, not supplied and has no `Default`, as may a region that it
            /// opens; and when more than 64 transitions nest.
            #[inline(always)]
            #[track_caller]
            pub fn goto(&mut self, target: impl #public::Target<Self>, #cx) {
                #private::engine::goto(self, target, #pass)
            }

            /// Runs the entry hooks of the current state. Call it once, when a new object joins the game.
            #[inline]
            pub fn start(&mut self, #cx) {
                #private::engine::start(self, #pass)
            }

            /// Takes at most one automatic transition, then runs the `update` hook, state code and timer functions.
            #[inline]
            pub fn update(&mut self, dt: ::core::primitive::f32, #cx) {
                #private::engine::update(self, dt, #pass)
            }
        }
    });
}

fn stack_methods(ir: &Ir) -> TokenStream {
    let public = ir.public();
    let private = ir.private();
    let (cx, pass) = context_parameter(ir);
    let engine = quote!(#private::engine);
    let cause = quote!(#private::meta::Cause::Goto);
    quote! {
        /// Pauses the current state and enters another. One that is current or paused is left, with all above it, and
        /// entered afresh.
        ///
        /// # Panics
        ///
        /// If the stack is full, if the target is in a region, and wherever `goto` would.
        #[inline(always)]
        #[track_caller]
        pub fn push_state(&mut self, target: impl #public::Target<Self>, #cx) {
            #engine::transit(self, target, #private::meta::Way::Push, #cause, #pass)
        }

        /// Leaves the current state for another, and keeps the paused ones.
        ///
        /// # Panics
        ///
        /// If the target is in a region, and wherever `goto` would.
        #[inline(always)]
        #[track_caller]
        pub fn replace_state(&mut self, target: impl #public::Target<Self>, #cx) {
            #engine::transit(self, target, #private::meta::Way::Replace, #cause, #pass)
        }

        /// Leaves the current state and resumes the last paused one. With none, it does nothing and gives `false`.
        #[inline]
        #[track_caller]
        pub fn pop_state(&mut self, #cx) -> ::core::primitive::bool {
            #engine::pop(self, #pass)
        }
    }
}
