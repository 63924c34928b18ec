//! The runtime's `DataLayout`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::slots;
use crate::codegen::common::{Flat, Variant, variant_name};
use crate::lower::Ir;
use crate::shape::StateKey;

pub fn items(ir: &Ir) -> TokenStream {
    let private = ir.private();
    let option = quote!(::core::option::Option);
    let layout = quote!(<Self as #private::storage::DataLayout>);
    if !Flat::exists(ir) {
        return quote! {
            type Datum = ::core::convert::Infallible;
            type Inbox = [#option<#layout::Datum>; 0];

            #[inline(always)]
            fn assemble(id: Self, _: &mut #layout::Inbox) -> Self { id }

            #[inline(always)]
            fn placeholder(id: Self) -> Self { id }
        };
    }

    let (slots, datum_at) = slots::owners(ir, &quote!(datum_at), |state| ir.live_data(state));
    let variants = Variant::all(ir);
    let (paths, ids): (Vec<_>, Vec<_>) = variants.iter().map(|variant| (&variant.path, ir.id(variant.state))).unzip();
    let assembled = variants.iter().map(|variant| {
        let slots = 0..variant.live.len();
        let names = variant.live.iter().map(|&data| variant_name(data));
        quote!(#(#private::storage::unwrap_datum(match inbox[#slots].take() {
            #option::Some(__statekit::__Datum::#names(data)) => #option::Some(data),
            _ => #option::None,
        })),*)
    });
    let dismantled = variants.iter().filter(|variant| !variant.live.is_empty()).map(|variant| {
        let pattern = variant.pattern("data");
        let bindings = variant.bindings("data");
        let names = variant.live.iter().map(|&data| variant_name(data));
        let empty = vec![&option; slots - variant.live.len()];
        quote!(#pattern => [#(#option::Some(__statekit::__Datum::#names(#bindings)),)* #(#empty::None,)*],)
    });
    let defaults = ir.data_states().map(|state| {
        let name = variant_name(state);
        let value = default_of(ir, state);
        quote!(#state => #option::map(#value, __statekit::__Datum::#name),)
    });
    let with_defaults = ir.data_states().map(|state| {
        let ty = ir.state_type(state);
        let is_declared = ir.shape.states[state].data.as_ref().is_some_and(|data| data.has_default);
        if is_declared {
            quote!(#state => true,)
        } else {
            quote!(#state => #private::probe::Probe::<#ty>::HAS_DEFAULT,)
        }
    });
    let stand_in = Variant::placeholder(&variants).map_or_else(|| format_ident!("__Vacant"), variant_name);
    let arguments = Flat::of(ir).arguments;
    let id_type = ir.ids();
    quote! {
        type Datum = __statekit::__Datum #arguments;
        type Inbox = [#option<#layout::Datum>; #slots];

        #[inline]
        fn assemble(id: #id_type, inbox: &mut #layout::Inbox) -> Self {
            match id { #(#ids => #paths(#assembled),)* }
        }

        #[inline]
        fn placeholder(_: #id_type) -> Self { Self::#stand_in() }

        #[inline]
        fn dismantle(this: &mut Self) -> #layout::Inbox {
            match ::core::mem::replace(this, Self::#stand_in()) {
                #(#dismantled)*
                _ => [const { #option::None }; #slots],
            }
        }

        #[inline]
        fn has_default(key: ::core::primitive::u16) -> ::core::primitive::bool {
            match key { #(#with_defaults)* _ => false }
        }

        #[inline]
        fn default_datum(key: ::core::primitive::u16) -> #option<#layout::Datum> {
            match key { #(#defaults)* _ => #option::None }
        }

        #datum_at
    }
}

/// An `Option` with the `Default` of the state's data, if it has one.
fn default_of(ir: &Ir, state: StateKey) -> TokenStream {
    let ty = ir.state_type(state);
    let private = ir.private();
    if ir.shape.states[state].data.as_ref().is_none_or(|data| !data.has_default) {
        return quote!(#private::probe::Probe::<#ty>::make());
    }
    let span = ty.clone().into_iter().next().map_or_else(Span::call_site, |first| first.span());
    quote_spanned!(span=> ::core::option::Option::Some(<#ty as ::core::default::Default>::default()))
}
