//! The struct of one frame, with each trait that all its locals have.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::codegen::common::{
    Flat, Output, View, bounds_unless_promised, frame_type, input_lifetime, outside_predicates,
};
use crate::lower::{Class, FieldKind, Frame, Ir};
use crate::shape::{FrameId, Promise};
use crate::syntax::declare;
use crate::tokens::number;

pub fn generate(ir: &Ir, id: FrameId, frame: &Frame, out: &mut Output) {
    let (view, private, is_generic) = (View::of(ir), ir.private(), ir.shape.frames[id].is_generic);
    let params: Vec<_> = ir.header.all_params().filter(|_| is_generic).cloned().collect();
    let predicates = outside_predicates(ir, &ir.header.storage_predicates).into_iter().filter(|_| is_generic);
    let (generics, bounds) =
        (declare(&params), ir.where_clause(predicates, ir.header.kind.as_ref().filter(|_| is_generic)));
    let types: Vec<_> = frame.fields.iter().map(|field| view.spell(&field.ty)).collect();
    let (name, marker) = (Class::frame_name(id), Flat::marker(&params));
    out.hidden
        .extend(quote!(pub struct #name #generics (#(pub #types,)* pub #private::storage::Tag<#marker>) #bounds;));

    let [clone, partial_eq, eq, hash, debug, save, load] = Promise::FOR_VALUES.map(|promise| {
        let locals = bounds_unless_promised(ir, promise, frame.deciding_types().map(|ty| view.spell(ty)));
        quote!(#bounds #locals)
    });
    let (places, names): (Vec<_>, Vec<_>) =
        frame.fields.iter().enumerate().map(|(place, field)| (number(place), &field.name)).unzip();
    let (compared, bits): (Vec<TokenStream>, Vec<_>) = frame
        .fields
        .iter()
        .zip(&types)
        .map(|(field, ty)| match field.kind {
            FieldKind::Float => (quote!(_), quote!(.to_bits())),
            FieldKind::Value | FieldKind::Counter => (ty.clone(), TokenStream::new()),
        })
        .unzip();
    let variables: Vec<_> = (0..places.len()).map(|place| format_ident!("local{place}")).collect();
    let nested = variables.iter().rfold(quote!(()), |rest, variable| quote!((&mut #variable, #rest)));
    let (ty, count, serde, result) =
        (frame_type(ir, id, false), places.len(), quote!(#private::serial::serde), quote!(::core::result::Result));
    let with_input = declare([&input_lifetime()].into_iter().chain(&params));
    out.impls.extend(quote! {
        impl #generics ::core::clone::Clone for #ty #clone {
            fn clone(&self) -> Self {
                Self(#(<#types as ::core::clone::Clone>::clone(&self.#places),)* #private::storage::Tag::IT)
            }
        }

        impl #generics ::core::cmp::PartialEq for #ty #partial_eq {
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                #(<#compared as ::core::cmp::PartialEq>::eq(&self.#places #bits, &other.#places #bits))&&*
            }
        }

        impl #generics ::core::cmp::Eq for #ty #eq {}

        impl #generics ::core::hash::Hash for #ty #hash {
            fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                #(<#compared as ::core::hash::Hash>::hash(&self.#places #bits, hasher);)*
            }
        }

        impl #generics ::core::fmt::Debug for #ty #debug {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_map()#(.entry(&#names, #private::storage::as_debug::<#types>(&self.#places)))*.finish()
            }
        }

        #private::expand::if_serde! {{
            impl #generics #serde::Serialize for #ty #save {
                fn serialize<__S: #serde::Serializer>(&self, serializer: __S) -> #result<__S::Ok, __S::Error> {
                    let mut map = #serde::Serializer::serialize_map(serializer, ::core::option::Option::Some(#count))?;
                    #(#serde::ser::SerializeMap::serialize_entry::<_, #types>(&mut map, #names, &self.#places)?;)*
                    #serde::ser::SerializeMap::end(map)
                }
            }

            impl #with_input #serde::Deserialize<'__de> for #ty #load {
                fn deserialize<__D: #serde::Deserializer<'__de>>(deserializer: __D) -> #result<Self, __D::Error> {
                    #(let mut #variables = ::core::option::Option::<#types>::None;)*
                    #private::serial::load_locals(deserializer, &[#(#names),*], #nested)?;
                    #result::Ok(Self(
                        #(#private::serial::loaded_local::<#types, __D::Error>(#variables, #names)?,)*
                        #private::storage::Tag::IT,
                    ))
                }
            }
        } else {}}
    });
}
