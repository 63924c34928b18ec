//! How frames show their locals to a save, and are made again from one.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::codegen::common::{View, input_lifetime};
use crate::lower::{Field, Filling, Frame, Ir, SavedAs};
use crate::syntax::{Param, declare};
use crate::tokens::number;

/// What the impls for a frame's struct, or for a room's enum, start with.
pub struct Header<'a> {
    pub params: &'a [Param],
    pub ty: &'a TokenStream,
    /// The `where` clause of the type itself, that for saving and that for loading.
    pub bounds: [&'a TokenStream; 3],
}

/// The bodies of `filling`, `save` and `load`.
fn impls(ir: &Ir, header: &Header, [filling, save, load]: [TokenStream; 3]) -> TokenStream {
    let Header { params, ty, bounds: [bounds, save_bounds, load_bounds] } = *header;
    let private = ir.private();
    let serial = quote!(#private::serial);
    let generics = declare(params);
    let with_input = declare([&input_lifetime()].into_iter().chain(params));
    quote!(#private::expand::if_serde! {{
        impl #generics #serial::Fillings for #ty #bounds {
            fn filling(position: ::core::primitive::u16) -> ::core::option::Option<#serial::Filling> { #filling }
        }

        impl #generics #serial::SaveFrame for #ty #save_bounds {
            fn save<__S: #serial::Sink>(&self, sink: &mut __S) -> ::core::result::Result<(), __S::Error> { #save }
        }

        impl #with_input #serial::LoadFrame<'__de> for #ty #load_bounds {
            fn load(position: ::core::primitive::u16, source: &mut impl #serial::Source<'__de>) -> ::core::option::Option<Self> {
                #load
            }
        }
    } else {}})
}

pub fn of_struct(ir: &Ir, frame: &Frame, header: &Header) -> TokenStream {
    let view = View::of(ir);
    let private = ir.private();
    let option = quote!(::core::option::Option);
    let members: Vec<_> = (0..frame.fields.len()).map(Frame::member).collect();
    let types: Vec<_> = frame.fields.iter().map(|field| view.spell(&field.ty)).collect();

    let locals = frame.fields.iter().map(|field| description(field, &private));
    let fillings = frame.fillings.iter().map(|&Filling { position, all, needed }| {
        let position = number(position);
        quote!(#position => (#all, #needed),)
    });
    let filling = quote! {
        let (all, needed) = match position { #(#fillings)* _ => return #option::None };
        #option::Some(#private::serial::Filling { locals: const { &[#(#locals),*] }, all, needed })
    };

    let saved = frame.fields.iter().zip(&members).zip(&types).enumerate().map(|(place, ((field, member), ty))| {
        let save = match &field.saved {
            SavedAs::Value { .. } => quote!(#private::serial::Sink::value::<#ty>(sink, #place, local)?;),
            SavedAs::Counter { rounds: [first, _] } => {
                let first = round(first);
                quote!(#private::serial::Sink::value(sink, #place, &local.saved(#first))?;)
            }
        };
        if field.is_optional {
            quote!(if let #option::Some(local) = &self.#member { #save })
        } else {
            quote!(let local = &self.#member; #save)
        }
    });
    let save = quote!(#(#saved)* ::core::result::Result::Ok(()));

    let loaded = frame.fields.iter().zip(&members).enumerate().map(|(place, (field, member))| {
        let value = match field.saved {
            SavedAs::Value { is_primitive: true, .. } => quote!(filling.or_blank(#place, #member)),
            _ => quote!(#member),
        };
        if field.is_optional { value } else { quote!(#value?) }
    });
    let nested = in_pairs(&members);
    let load = quote! {
        let filling = <Self as #private::serial::Fillings>::filling(position)?;
        #(let mut #members = #option::<#types>::None;)*
        #private::serial::Source::read(source, filling, #nested)?;
        #option::Some(Self { #(#members: #loaded,)* tag: #private::storage::Tag::IT })
    };
    impls(ir, header, [filling, save, load])
}

/// `frames` has each variant with its type and its positions.
pub fn of_enum(ir: &Ir, frames: &[(&Ident, &TokenStream, Vec<usize>)], header: &Header) -> TokenStream {
    let private = ir.private();
    let serial = quote!(#private::serial);
    let variants: Vec<_> = frames.iter().map(|(variant, ..)| variant).collect();
    let types: Vec<_> = frames.iter().map(|(_, ty, _)| ty).collect();
    let pattern = |(.., positions): &(_, _, Vec<usize>)| {
        let positions = positions.iter().copied().map(number);
        quote!(#(#positions)|*)
    };
    let positions: Vec<_> = frames.iter().map(pattern).collect();
    let otherwise = quote!(_ => ::core::option::Option::None);
    let bodies = [
        quote!(match position { #(#positions => <#types as #serial::Fillings>::filling(position),)* #otherwise }),
        quote!(match *self { #(Self::#variants(ref frame) => #serial::SaveFrame::save(frame, sink),)* _ => ::core::unreachable!() }),
        quote!(match position { #(#positions => <#types as #serial::LoadFrame>::load(position, source).map(Self::#variants),)* #otherwise }),
    ];
    impls(ir, header, bodies)
}

fn description(Field { outlined_name, saved, .. }: &Field, private: &TokenStream) -> TokenStream {
    match saved {
        SavedAs::Value { name, type_digest, .. } => {
            quote!(#private::serial::Local::value(#name, #outlined_name, #type_digest))
        }
        SavedAs::Counter { rounds } => {
            let [first, last] = rounds.each_ref().map(round);
            quote!(#private::serial::Local::counter(#outlined_name, #first, #last))
        }
    }
}

fn round(constant: &Option<TokenStream>) -> TokenStream {
    let option = quote!(::core::option::Option);
    constant.as_ref().map_or(quote!(#option::None), |round| quote!(#option::Some(#round)))
}

/// References to the variables, as a tree that is too shallow to reach the compiler's limit on recursion.
fn in_pairs(variables: &[Ident]) -> TokenStream {
    if variables.len() <= 1 {
        return quote!(#(&mut #variables)*);
    }
    let (first, second) = variables.split_at(variables.len() / 2);
    let [first, second] = [first, second].map(in_pairs);
    quote!((#first, #second))
}
