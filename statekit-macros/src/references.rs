//! The code that maps the references in a user's values, such as an engine's entities.
//!
//! The compiler decides what each type is. A written type only says how deep there is anything to look for.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Data, DeriveInput, Fields, GenericArgument, PathArguments, Type};

use crate::syntax::{bare, is_named};
use crate::tokens::{measure, mentions};

fn hidden(name: &str) -> Ident {
    format_ident!("__{name}", span = Span::mixed_site())
}

/// For a state's data, a frame, or an enum of either.
pub fn derive(input: TokenStream) -> Option<TokenStream> {
    // The class's own macro has reported either.
    measure(input.clone()).ok()?;
    let input: DeriveInput = syn::parse2(input).ok()?;
    let runtime = &input.attrs.iter().find(|it| is_named(it, "statekit_runtime"))?.meta.require_list().ok()?.tokens;
    // No field of a packed struct can be borrowed.
    let is_packed = input.attrs.iter().any(|it| is_named(it, "repr") && mentions(it.to_token_stream(), "packed"));
    let variants: Vec<(TokenStream, &Fields)> = match &input.data {
        Data::Struct(data) if !is_packed => vec![(quote!(Self), &data.fields)],
        Data::Enum(data) => {
            data.variants.iter().map(|syn::Variant { ident, fields, .. }| (quote!(Self::#ident), fields)).collect()
        }
        _ => Vec::new(),
    };
    let arms = variants.iter().filter(|(_, fields)| !fields.is_empty()).map(|(path, fields)| {
        let bindings: Vec<_> = (0..fields.len()).map(|place| hidden(&format!("field{place}"))).collect();
        let mapped = fields.iter().zip(&bindings).map(|(field, binding)| of_value(&field.ty, binding));
        let members = fields.members();
        quote!(#path { #(#members: #bindings),* } => { #(#mapped)* })
    });
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let function = function(runtime, |this| quote!(match #this { #(#arms)* _ => {} }));
    Some(quote! {
        #[automatically_derived]
        #[allow(deprecated)]
        impl #generics #runtime::__private::reach::HoldsReferences for #name #arguments #bounds { #function }
    })
}

/// `body` is given the name of the `&mut Self`.
pub fn function(runtime: &impl ToTokens, body: impl FnOnce(&Ident) -> TokenStream) -> TokenStream {
    let [this, references, reach] = ["this", "references", "reach"].map(hidden);
    let body = body(&this);
    quote! {
        #[allow(unused, deprecated, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        fn map_references(#this: &mut Self, #references: &mut #runtime::__private::reach::References<'_>) {
            use #runtime::__private::reach::{self as #reach, NotInside as _, OutOfReach as _};
            #body
        }
    }
}

/// The statement for the value to which `place` is a mutable reference.
pub fn of_value(ty: &Type, place: &impl ToTokens) -> TokenStream {
    if let Type::Tuple(tuple) = bare(ty) {
        let parts = tuple.elems.iter().zip((0..).map(syn::Index::from));
        return parts.map(|(ty, index)| of_value(ty, &quote!((&mut #place.#index)))).collect();
    }
    let [references, reach, value] = ["references", "reach", "value"].map(hidden);
    let arguments = arguments(ty);
    let ways = ["whole", "declared", "keys", "values", "members", "pointee"].map(|way| format_ident!("{way}"));
    // A name alone could be a constant, and has no inside anyway.
    let nested = arguments
        .into_iter()
        .filter(|inner| matches!(bare(inner), Type::Tuple(_)) || !self::arguments(inner).is_empty());
    let nested = nested.filter(|inner| !matches!(bare(inner), Type::Slice(_))).map(|inner| {
        let mapped = of_value(inner, &value);
        quote!(#reach::Inside::<#ty, #inner, _>::each(#place, |#value: &mut #inner| { #mapped });)
    });
    quote!(if !(#(#reach::Reach::<#ty, _>::#ways(#place, #references))||*) { #(#nested)* })
}

fn arguments(ty: &Type) -> Vec<&Type> {
    match bare(ty) {
        Type::Array(array) => vec![&array.elem],
        Type::Slice(slice) => vec![&slice.elem],
        Type::Path(path) => match path.path.segments.last().map(|last| &last.arguments) {
            Some(PathArguments::AngleBracketed(list)) => {
                let types =
                    list.args.iter().filter_map(|it| if let GenericArgument::Type(ty) = it { Some(ty) } else { None });
                types.collect()
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
