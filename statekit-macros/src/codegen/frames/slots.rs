//! For each room, the enum of the frames that can stand there.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::saving;
use crate::codegen::common::{Flat, Output, frame_type, slot_name, with_references};
use crate::lower::Ir;
use crate::shape::{FrameId, Promise};

fn variant_name(frame: FrameId) -> Ident {
    format_ident!("Frame{}", frame.0)
}

pub fn generate(ir: &Ir, room: usize, out: &mut Output) {
    let flat = Flat::of(ir);
    let name = slot_name(room);
    let private = ir.private();
    let Flat { params, generics, arguments, bounds, .. } = &flat;
    let unused = flat.unused_variant();
    let (variants, types): (Vec<_>, Vec<_>) =
        ir.calls.rooms[room].iter().map(|&id| (variant_name(id), frame_type(ir, id, true))).unzip();
    out.hidden.extend(with_references(
        ir,
        quote!(),
        quote!(pub enum #name #generics #bounds { #(#variants(#types),)* #unused }),
    ));

    let [clone, partial_eq, eq, hash, debug, save, load] = Promise::FOR_VALUES.map(|promise| {
        let bound = match promise {
            Promise::Serialize => quote!(#private::serial::SaveFrame),
            Promise::Deserialize => quote!(#private::serial::LoadFrame<'__de>),
            _ => ir.trait_path(promise),
        };
        quote!(#bounds #(for<'__any> #types: #bound,)*)
    });
    let ty = quote!(__statekit::#name #arguments);
    let each = |body: TokenStream| quote!(match *self { #(Self::#variants(ref frame) => #body,)* _ => ::core::unreachable!() });
    let hashed = each(quote!(::core::hash::Hash::hash(frame, hasher)));
    let shown = each(quote!(::core::fmt::Debug::fmt(frame, f)));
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
    });

    let mut positions: HashMap<_, Vec<_>> = HashMap::new();
    for (position, wait) in ir.shape.scripts.iter().flat_map(|script| script.positions()) {
        positions.entry(wait.frame).or_default().push(position);
    }
    let positions = ir.calls.rooms[room].iter().map(|&id| positions.remove(&Some(id)).unwrap_or_default());
    let frames: Vec<_> = variants.iter().zip(&types).zip(positions).map(|((it, ty), at)| (it, ty, at)).collect();
    out.impls.extend(saving::of_enum(ir, &frames, &saving::Header { params, ty: &ty, bounds: [bounds, &save, &load] }));
}

pub fn keeps(ir: &Ir, id: FrameId, out: &mut Output) {
    let Flat { ty, generics, bounds, .. } = Flat::of(ir);
    let private = ir.private();
    let option = quote!(::core::option::Option);
    let frame = frame_type(ir, id, true);
    let variant = variant_name(id);
    let frames = quote!(<Self as #private::storage::CodeLayout>::Frames);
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
