//! The flat enum that holds state data.

mod datum;
mod traits;

use quote::quote;

use super::common::{Flat, Output, Variant, variant_name, with_references};
use crate::lower::Ir;
use crate::shape::StateKey;
use crate::tokens::number;

pub fn generate(ir: &Ir, out: &mut Output) {
    traits::generate(ir, out);
    initial(ir, out);
    if !Flat::exists(ir) {
        let private = ir.private();
        let ids = ir.ids();
        out.impls.extend(quote!(#private::expand::if_host! { impl #private::reach::HoldsReferences for #ids {} }));
        return;
    }
    let flat = Flat::of(ir);
    let all = Variant::all(ir);
    let variants = all.iter().map(|variant| {
        let name = variant_name(variant.state);
        let types = variant.live.iter().map(|&data| ir.state_type(data));
        quote!(#name(#(#types),*))
    });
    let names = ir.data_states().map(variant_name);
    let types = ir.data_states().map(|state| ir.state_type(state));
    let vacant = Variant::placeholder(&all).is_none().then(|| quote!(__Vacant(),));
    let unused = flat.unused_variant();
    let Flat { generics, bounds, .. } = &flat;
    let enums = [
        quote!(pub enum __Flat #generics #bounds { #(#variants,)* #vacant #unused }),
        quote!(pub enum __Datum #generics #bounds { #(#names(#types),)* #unused }),
    ];
    out.hidden.extend(enums.map(|item| with_references(ir, quote!(), item)));
    out.impls.extend((ir.shape.stack > 0).then(|| datum::traits(ir)));
    ir.data_states().for_each(|state| holds(ir, &flat, state, out));
}

fn holds(ir: &Ir, Flat { ty, generics, bounds, .. }: &Flat, state: StateKey, out: &mut Output) {
    let private = ir.private();
    let data = ir.state_type(state);
    let name = variant_name(state);
    let option = quote!(::core::option::Option);
    let members: Vec<_> =
        ir.shape.concrete().filter(|&member| ir.shape.is_within(member, state)).map(variant_name).collect();
    let slot = number(ir.live_data(state).len() - 1);
    let get = quote!(match this { #(Self::#members { #slot: data, .. } => #option::Some(data),)* _ => #option::None });
    let in_datum = quote!(match datum { __statekit::__Datum::#name(data) => #option::Some(data), _ => #option::None });
    // An abstract state that nothing extends yet has no slot.
    let supply = (!members.is_empty()).then(|| quote!(inbox[#slot] = #option::Some(__statekit::__Datum::#name(data));));
    out.impls.extend(quote! {
        impl #generics #private::storage::Holds<#data> for #ty #bounds {
            #[inline]
            fn get(this: &Self) -> #option<&#data> { #get }

            #[inline]
            fn get_mut(this: &mut Self) -> #option<&mut #data> { #get }

            #[inline]
            fn in_datum(datum: &<Self as #private::storage::DataLayout>::Datum) -> #option<&#data> { #in_datum }

            #[inline]
            fn in_datum_mut(datum: &mut <Self as #private::storage::DataLayout>::Datum) -> #option<&mut #data> { #in_datum }

            #[inline(always)]
            fn supply(data: #data, inbox: &mut <Self as #private::storage::DataLayout>::Inbox) { #supply }
        }
    });
}

fn initial(ir: &Ir, out: &mut Output) {
    let Flat { ty, generics, bounds, .. } = Flat::of(ir);
    let private = ir.private();
    let state = ir.first_state();
    let storage = quote!(#private::storage);
    let id = ir.id(state);
    let types: Vec<_> = ir.live_data(state).into_iter().map(|data| ir.state_type(data)).collect();
    // Generic code makes objects of any subclass, so in a chain the `Default` is required, not asked about.
    let needed: Vec<_> = ir.first_data().into_iter().map(|data| ir.state_type(data)).collect();
    let conditions = needed.iter().filter(|_| !ir.is_in_chain());
    let of_regions = &needed[types.len()..];
    out.impls.extend(quote! {
        impl #generics #storage::Initial for #ty #bounds #(for<'__any> #conditions: ::core::default::Default,)* {
            #[inline]
            fn initial(inbox: &mut <Self as #storage::DataLayout>::Inbox) -> <Self as #storage::StateLayout>::Id {
                #(<Self as #storage::Holds<#types>>::supply(<#types as ::core::default::Default>::default(), inbox);)*
                #(let _ = <#of_regions as ::core::default::Default>::default;)*
                #id
            }
        }
    });
}
