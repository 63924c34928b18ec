//! The struct of one frame, with each trait that all its locals have.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::codegen::common::{
    Flat, Output, View, bounds_unless_promised, frame_type, input_lifetime, outside_predicates,
};
use crate::lower::{Class, Field, FieldKind, Filling, Frame, Ir};
use crate::shape::{FrameId, Promise};
use crate::syntax::declare;
use crate::tokens::number;

pub fn generate(ir: &Ir, id: FrameId, frame: &Frame, out: &mut Output) {
    let (view, private, is_generic) = (View::of(ir), ir.private(), ir.shape.frames[id].is_generic);
    let params: Vec<_> = ir.header.all_params().filter(|_| is_generic).cloned().collect();
    let predicates = outside_predicates(ir, &ir.header.storage_predicates).into_iter().filter(|_| is_generic);
    let (generics, bounds) =
        (declare(&params), ir.where_clause(predicates, ir.header.kind.as_ref().filter(|_| is_generic)));
    let fields: Vec<_> = frame.fields.iter().enumerate().map(|(place, it)| Place::new(&view, place, it)).collect();
    let members: Vec<_> = fields.iter().map(|field| &field.member).collect();
    let stored: Vec<_> = fields.iter().map(Place::stored).collect();
    let name = Class::frame_name(id);
    let marker = Flat::marker(&params);
    // Fields are dropped in the order of their declaration, and locals against it.
    let declared = members.iter().zip(&stored).rev().map(|(member, ty)| quote!(pub #member: #ty));
    out.hidden
        .extend(quote!(pub struct #name #generics #bounds { #(#declared,)* pub tag: #private::storage::Tag<#marker> }));

    let [clone, partial_eq, eq, hash, debug, save, load] = Promise::FOR_VALUES.map(|promise| {
        let locals = bounds_unless_promised(ir, promise, frame.deciding_types().map(|ty| view.spell(ty)));
        quote!(#bounds #locals)
    });
    let names: Vec<_> = frame.fields.iter().map(|field| &field.name).collect();
    let (compared, bits): (Vec<_>, Vec<_>) = fields.iter().map(Place::compared).unzip();
    let types: Vec<_> = fields.iter().map(|field| &field.ty).collect();
    let shown = fields
        .iter()
        .map(|Place { ty, name, .. }| quote!(map.entry(&#name, #private::storage::as_debug::<#ty>(local));));
    let shown = fields.iter().zip(shown).map(|(field, code)| field.if_present(&code));
    let serde = quote!(#private::serial::serde);
    let saved = fields.iter().map(|field| {
        let Place { ty, name, .. } = field;
        field.if_present(&quote!(#serde::ser::SerializeMap::serialize_entry::<_, #ty>(&mut map, #name, local)?;))
    });
    let optional = fields.iter().filter(|field| field.is_optional).map(|field| &field.member);
    let count = fields.len() - optional.clone().count();
    let is_pool = !frame.fillings.is_empty();
    let loaded = fields.iter().enumerate().map(|(place, Place { member, ty, name, is_optional, .. })| match is_optional {
        true if is_pool => {
            quote!(#member: #private::serial::loaded_if::<#ty, __D::Error>(required >> #place & 1 == 1, #member, #name)?)
        }
        true => quote!(#member),
        false => quote!(#member: #private::serial::loaded_local::<#ty, __D::Error>(#member, #name)?),
    });
    let fillings = frame.fillings.iter().map(|&Filling { position, all, required }| {
        let position = number(position);
        quote!(#position => (#all, #required),)
    });
    let nested = in_pairs(&members);
    let ty = frame_type(ir, id, false);
    let result = quote!(::core::result::Result);
    let tag = quote!(tag: #private::storage::Tag::IT);
    let with_input = declare([&input_lifetime()].into_iter().chain(&params));
    out.impls.extend(quote! {
        impl #generics ::core::clone::Clone for #ty #clone {
            fn clone(&self) -> Self {
                Self { #(#members: <#stored as ::core::clone::Clone>::clone(&self.#members),)* #tag }
            }
        }

        impl #generics ::core::cmp::PartialEq for #ty #partial_eq {
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                #(<#compared as ::core::cmp::PartialEq>::eq(&self.#members #bits, &other.#members #bits))&&*
            }
        }

        impl #generics ::core::cmp::Eq for #ty #eq {}

        impl #generics ::core::hash::Hash for #ty #hash {
            fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                #(<#compared as ::core::hash::Hash>::hash(&self.#members #bits, hasher);)*
            }
        }

        impl #generics ::core::fmt::Debug for #ty #debug {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let mut map = f.debug_map();
                #(#shown)*
                map.finish()
            }
        }

        #private::expand::if_serde! {{
            impl #generics #serde::Serialize for #ty #save {
                fn serialize<__S: #serde::Serializer>(&self, serializer: __S) -> #result<__S::Ok, __S::Error> {
                    let count = #count #(+ self.#optional.is_some() as ::core::primitive::usize)*;
                    let mut map = #serde::Serializer::serialize_map(serializer, ::core::option::Option::Some(count))?;
                    #(#saved)*
                    #serde::ser::SerializeMap::end(map)
                }
            }

            impl #with_input #private::serial::LoadLocals<'__de> for #ty #load {
                fn load<__D: #serde::Deserializer<'__de>>(
                    position: ::core::primitive::u16,
                    deserializer: __D,
                ) -> #result<Self, __D::Error> {
                    let (all, required): (_, ::core::primitive::u128) = match position { #(#fillings)* _ => (!0, !0) };
                    #(let mut #members = ::core::option::Option::<#types>::None;)*
                    #private::serial::load_locals(deserializer, &[#(#names),*], all, #nested)?;
                    #result::Ok(Self { #(#loaded,)* #tag })
                }
            }
        } else {}}
    });
    if is_pool {
        let released = members.iter().enumerate().rev().map(
            |(place, member)| quote!(if locals >> #place & 1 == 1 { self.#member = ::core::option::Option::None; }),
        );
        out.impls.extend(quote! {
            impl #generics #private::storage::Pool for #ty #bounds {
                const EMPTY: Self = Self { #(#members: ::core::option::Option::None,)* #tag };

                fn release(&mut self, locals: ::core::primitive::u128) { #(#released)* }
            }
        });
    }
}

/// References to the variables, as a tree that is too shallow to reach the compiler's limit on recursion.
fn in_pairs(variables: &[&Ident]) -> TokenStream {
    if variables.len() <= 1 {
        return quote!(#(&mut #variables)*);
    }
    let (first, second) = variables.split_at(variables.len() / 2);
    let [first, second] = [first, second].map(in_pairs);
    quote!((#first, #second))
}

/// A field of the struct.
struct Place<'a> {
    member: Ident,
    /// As saves have it.
    name: &'a str,
    ty: TokenStream,
    kind: FieldKind,
    is_optional: bool,
}

impl<'a> Place<'a> {
    fn new(view: &View, place: usize, field: &'a Field) -> Self {
        let Field { ref name, ref ty, kind, is_optional } = *field;
        Self { member: Frame::member(place), name, ty: view.spell(ty), kind, is_optional }
    }

    fn stored(&self) -> TokenStream {
        let ty = &self.ty;
        if self.is_optional { quote!(::core::option::Option<#ty>) } else { ty.clone() }
    }

    /// The type that it compares and hashes as, and what leads to that.
    fn compared(&self) -> (TokenStream, TokenStream) {
        match self.kind {
            FieldKind::Float if self.is_optional => (quote!(_), quote!(.map(|float| float.to_bits()))),
            FieldKind::Float => (quote!(_), quote!(.to_bits())),
            FieldKind::Value | FieldKind::Counter => (self.stored(), TokenStream::new()),
        }
    }

    /// Runs `code` with a reference to the value in `local`.
    fn if_present(&self, code: &TokenStream) -> TokenStream {
        let member = &self.member;
        if self.is_optional {
            quote!(if let ::core::option::Option::Some(local) = &self.#member { #code })
        } else {
            quote!(let local = &self.#member; #code)
        }
    }
}
