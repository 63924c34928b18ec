//! The runtime's `Layout` and its parts: which parts a class's `State` has, and where each state keeps its own.

mod candidates;
mod code;
mod data;
mod description;
mod guard;
mod lines;
mod shown;
mod slots;
mod states;
mod timers;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::common::{Flat, Output, View, as_real, real_layout};
use crate::lower::Ir;

pub fn generate(ir: &Ir, out: &mut Output) {
    let private = ir.private();
    let Flat { ty, generics, bounds, .. } = Flat::of(ir);
    let parts = [
        (quote!(StateLayout), [states::items(ir), TokenStream::new()]),
        (quote!(DataLayout), [data::items(ir), shown::of_data(ir)]),
        (quote!(TimerLayout), [timers::items(ir), TokenStream::new()]),
        (quote!(CodeLayout), [code::items(ir), shown::of_code(ir)]),
        (quote!(CandidateLayout), [candidates::items(ir), shown::of_conditions(ir)]),
        (quote!(GuardLayout), [guard::items(ir), TokenStream::new()]),
        (quote!(Layout), [lines::items(ir), TokenStream::new()]),
    ];
    for (name, items) in parts {
        out.impls.extend(quote!(impl #generics #private::storage::#name for #ty #bounds { #(#items)* }));
    }
    shown::sources(ir, out);
    candidates::constant_afters(ir, out);
    code::constant_waits(ir, out);
    if let Some(option) = ir.authored_option {
        let message = "`authored` needs statekit's feature `save`; turn it on in `Cargo.toml`";
        let error = syn::Error::new(option, message).into_compile_error();
        out.impls.extend(quote!(#private::expand::unless_save! { #error }));
    }
    if ir.parent.is_none() {
        stateful(ir, if ir.is_open() { real_layout(ir) } else { ty }, out);
    }
}

fn stateful(ir: &Ir, layout: TokenStream, out: &mut Output) {
    let View { generics, object, bounds, .. } = View::for_storage(ir);
    let public = ir.public();
    let private = ir.private();
    let span = Span::call_site().located_at(ir.header.name.span());
    let [get, get_mut] = crate::derive::accessors(Span::call_site());
    let field = quote!(Self::#get(this));
    let field_mut = quote!(Self::#get_mut(this));
    let notice = quote!(notice);
    // With one span, the compiler reports only one of these if they fail.
    let [shared, exclusive, named] =
        [&quote!(Self::#get(self)), &field_mut, &field].map(|it| quote_spanned!(span=> ({ #it })));
    let with_notice = quote_spanned!(span=> ({ #field_mut }, #notice));
    let class_trait = ir.is_open().then(|| {
        let real = as_real(ir);
        quote! {
            #[inline]
            fn __class_trait(level: ::core::primitive::usize) -> &'static dyn ::core::any::Any where Self: 'static {
                #real::class_trait(level)
            }
        }
    });
    out.impls.extend(quote! {
        impl #generics #public::Stateful for #object #bounds {
            type __Layout = #layout;

            #[inline(always)]
            fn state(&self) -> &#public::State<Self> {
                #private::class::StateField::<Self>::get #shared
            }

            #[inline(always)]
            fn __state_mut(this: &mut Self) -> &mut #public::State<Self> {
                #private::class::StateField::<Self>::get_mut #exclusive
            }

            #[inline(always)]
            fn __id(this: &Self) -> ::core::option::Option<&dyn ::core::fmt::Display> {
                #private::class::StateField::<Self>::name #named.or(Self::__statekit_id(this))
            }

            #[inline(always)]
            fn __id_field(this: &Self) -> ::core::option::Option<&dyn ::core::fmt::Display> {
                Self::__statekit_id(this)
            }

            #[inline(always)]
            fn __has_started(this: &Self) -> ::core::primitive::bool {
                #private::class::StateField::<Self>::has_started #named
            }

            #[inline(always)]
            fn __notify(this: &mut Self, notice: #private::meta::Notice<#public::Id<Self>>) {
                #private::class::StateField::<Self>::notice #with_notice
            }

            #[inline(always)]
            fn __field(this: &Self) -> &dyn ::core::any::Any where Self: 'static { #field }

            #[inline(always)]
            fn __field_mut(this: &mut Self) -> &mut dyn ::core::any::Any where Self: 'static { #field_mut }
            #class_trait
        }
    });
}
