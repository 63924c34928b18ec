//! For each room, the enum of the frames that can stand there.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::codegen::common::{Flat, Output, frame_type, input_lifetime, slot_name};
use crate::lower::Ir;
use crate::shape::{FrameId, Promise};
use crate::syntax::declare;
use crate::tokens::number;

fn variant_name(frame: FrameId) -> Ident {
    format_ident!("Frame{}", frame.0)
}

pub fn generate(ir: &Ir, room: usize, out: &mut Output) {
    let (flat, name, private) = (Flat::of(ir), slot_name(room), ir.private());
    let (Flat { params, generics, arguments, bounds, .. }, unused) = (&flat, flat.unused_variant());
    let (variants, types): (Vec<_>, Vec<_>) =
        ir.calls.rooms[room].iter().map(|&id| (variant_name(id), frame_type(ir, id, true))).unzip();
    out.hidden.extend(quote!(pub enum #name #generics #bounds { #(#variants(#types),)* #unused }));

    let [clone, partial_eq, eq, hash, debug, save, load] = Promise::FOR_VALUES.map(|promise| {
        let is_load = promise == Promise::Deserialize;
        let bound = if is_load { quote!(#private::serial::LoadLocals<'__de>) } else { ir.trait_path(promise) };
        quote!(#bounds #(for<'__any> #types: #bound,)*)
    });
    let positions = ir.shape.scripts.iter().flat_map(|script| script.positions());
    let (positions, read): (Vec<_>, Vec<_>) = positions
        .filter_map(|(position, wait)| {
            Some((number(position), variant_name(wait.frame.filter(|it| ir.calls.rooms[room].contains(it))?)))
        })
        .unzip();
    let (ty, serde, result) =
        (quote!(__statekit::#name #arguments), quote!(#private::serial::serde), quote!(::core::result::Result));
    let (with_input, option) = (declare([&input_lifetime()].into_iter().chain(params)), quote!(::core::option::Option));
    let each = |body: TokenStream| quote!(match *self { #(Self::#variants(ref frame) => #body,)* _ => ::core::unreachable!() });
    let hashed = each(quote!(::core::hash::Hash::hash(frame, hasher)));
    let (shown, saved) = (
        each(quote!(::core::fmt::Debug::fmt(frame, f))),
        each(quote!(#serde::Serialize::serialize(frame, serializer))),
    );
    out.impls.extend(quote! {
        impl #generics ::core::clone::Clone for #ty #clone {
            fn clone(&self) -> Self {
                match *self {
                    #(Self::#variants(ref frame) => Self::#variants(::core::clone::Clone::clone(frame)),)*
                    _ => ::core::unreachable!(),
                }
            }
        }

        impl #generics ::core::cmp::PartialEq for #ty #partial_eq {
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                match (self, other) { #((Self::#variants(one), Self::#variants(other)) => one == other,)* _ => false }
            }
        }

        impl #generics ::core::cmp::Eq for #ty #eq {}

        impl #generics ::core::hash::Hash for #ty #hash {
            fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) { #hashed }
        }

        impl #generics ::core::fmt::Debug for #ty #debug {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #shown }
        }

        #private::expand::if_serde! {{
            impl #generics #serde::Serialize for #ty #save {
                fn serialize<__S: #serde::Serializer>(&self, serializer: __S) -> #result<__S::Ok, __S::Error> { #saved }
            }

            impl #with_input #private::serial::LoadFrame<'__de> for #ty #load {
                fn element<__S: #serde::de::SeqAccess<'__de>>(
                    position: ::core::primitive::u16,
                    list: &mut __S,
                ) -> #result<#option<Self>, __S::Error> {
                    #result::Ok(match position {
                        #(#positions => #private::serial::next_frame(position, list)?.map(Self::#read),)*
                        _ => #option::None,
                    })
                }
            }
        } else {}}
    });
}

pub fn keeps(ir: &Ir, id: FrameId, out: &mut Output) {
    let (Flat { ty, generics, bounds, .. }, private, option) =
        (Flat::of(ir), ir.private(), quote!(::core::option::Option));
    let (frame, variant, frames) =
        (frame_type(ir, id, true), variant_name(id), quote!(<Self as #private::storage::CodeLayout>::Frames));
    let rooms: Vec<_> = (0..ir.calls.rooms.len()).filter(|&room| ir.calls.rooms[room].contains(&id)).collect();
    let slots: Vec<_> = rooms.iter().map(|&room| slot_name(room)).collect();
    let places: Vec<_> =
        rooms.iter().map(|&room| (0..room).fold(quote!(frames), |above, _| quote!(#above.deeper))).collect();
    out.impls.extend(quote! {
        impl #generics #private::storage::Keeps<#frame> for #ty #bounds {
            #[inline(always)]
            fn put(frames: &mut #frames, room: ::core::primitive::usize, frame: #frame) {
                match room { #(#rooms => #places.frame = #option::Some(__statekit::#slots::#variant(frame)),)* _ => {} }
            }

            #[inline(always)]
            fn take(frames: &mut #frames, room: ::core::primitive::usize) -> #option<#frame> {
                match room {
                    #(#rooms => match #places.frame.take() {
                        #option::Some(__statekit::#slots::#variant(frame)) => #option::Some(frame),
                        _ => #option::None,
                    },)*
                    _ => #option::None,
                }
            }
        }
    });
}
