//! The struct of one frame, with each trait that all its locals have.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::saving;
use crate::codegen::common::{
    Flat, Output, View, bounds_unless_promised, frame_type, outside_predicates, with_references,
};
use crate::lower::{Class, Field, FieldKind, Frame, Ir};
use crate::shape::{FrameId, Promise};
use crate::syntax::declare;

pub fn generate(ir: &Ir, id: FrameId, frame: &Frame, out: &mut Output) {
    let view = View::of(ir);
    let private = ir.private();
    let is_generic = ir.shape.frames[id].is_generic;
    let params: Vec<_> = ir.header.all_params().filter(|_| is_generic).cloned().collect();
    let predicates = outside_predicates(ir, &ir.header.storage_predicates).into_iter().filter(|_| is_generic);
    let generics = declare(&params);
    let bounds = ir.where_clause(predicates, ir.header.kind.as_ref().filter(|_| is_generic));
    let fields: Vec<_> = frame.fields.iter().enumerate().map(|(place, it)| Place::new(&view, place, it)).collect();
    let members: Vec<_> = fields.iter().map(|field| &field.member).collect();
    let stored: Vec<_> = fields.iter().map(Place::stored).collect();
    let name = Class::frame_name(id);
    let marker = Flat::marker(&params);
    // Fields are dropped in the order of their declaration, and locals against it.
    let declared = members.iter().zip(&stored).rev().map(|(member, ty)| quote!(pub #member: #ty));
    let item = quote!(pub struct #name #generics #bounds { #(#declared,)* pub tag: #private::storage::Tag<#marker> });
    out.hidden.extend(with_references(ir, quote!(), item));

    let [clone, partial_eq, eq, hash, debug, save, load] = Promise::FOR_VALUES.map(|promise| {
        let locals = bounds_unless_promised(ir, promise, frame.deciding_types().map(|ty| view.spell(ty)));
        quote!(#bounds #locals)
    });
    let (compared, bits): (Vec<_>, Vec<_>) = fields.iter().map(Place::compared).unzip();
    let shown = fields
        .iter()
        .map(|Place { ty, name, .. }| quote!(map.entry(&#name, #private::storage::as_debug::<#ty>(local));));
    let shown = fields.iter().zip(shown).map(|(field, code)| field.if_present(&code));
    let ty = frame_type(ir, id, false);
    let tag = quote!(tag: #private::storage::Tag::IT);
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
    });
    out.impls.extend(saving::of_struct(
        ir,
        frame,
        &saving::Header { params: &params, ty: &ty, bounds: [&bounds, &save, &load] },
    ));
    if frame.is_pool {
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

/// A field of the struct.
struct Place<'a> {
    member: Ident,
    name: &'a str,
    ty: TokenStream,
    kind: FieldKind,
    is_optional: bool,
}

impl<'a> Place<'a> {
    fn new(view: &View, place: usize, field: &'a Field) -> Self {
        let Field { outlined_name: ref name, ref ty, kind, is_optional, .. } = *field;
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
