//! Connects the object to the runtime's engine: directly in a closed class, and through its real class in an open one.

mod calls;
mod candidates;
mod hooks;
mod kind;
mod methods;
mod update;

use quote::quote;

use super::common::{Output, View, as_real};
use crate::lower::Ir;
use crate::syntax::{Param, declare, named_lifetimes};

pub fn generate(ir: &Ir, out: &mut Output) {
    kind::generate(ir, out);
    if ir.parent.is_some() {
        return;
    }
    let (context, lifetimes) = named_lifetimes(&ir.names[0].context, "cx");
    let View { object, bounds, .. } = View::of(ir);
    let methods = if ir.is_open() {
        let real = as_real(ir);
        methods::Signatures { ir, object: &object, context: &context }.each(|method, arguments| {
            let name = method.name();
            Some(quote!(#real::#name(#arguments)))
        })
    } else {
        hooks::resolved(ir, &object, &context)
    };
    let public = ir.public();
    let lifetimes: Vec<_> = lifetimes.into_iter().map(Param::Lifetime).collect();
    let generics = declare(lifetimes.iter().chain(ir.header.all_params()));
    let private = ir.private();
    out.impls.extend(quote!(impl #generics #private::engine::Hooks<#context> for #object #bounds { #methods }));
    out.impls.extend(quote! {
        impl #generics #public::Machine<#context> for #object #bounds {
            #[inline]
            fn start(&mut self, cx: &mut #context) { #private::engine::start(self, cx) }
            #[inline]
            fn stop(&mut self, cx: &mut #context) { #private::engine::stop(self, cx) }

            #[inline]
            fn update(&mut self, dt: ::core::primitive::f32, cx: &mut #context) {
                #private::engine::update(self, dt, cx)
            }

            #[inline]
            #[track_caller]
            fn goto(&mut self, target: impl #public::Target<Self>, cx: &mut #context) {
                #private::engine::goto(self, target, cx)
            }

            #[inline]
            fn needs_update(&self) -> ::core::primitive::bool { #private::engine::needs_update::<Self, #context>(self) }
        }
    });
}
