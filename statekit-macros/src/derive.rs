//! `#[derive(Stateful)]`, which tells the class's module where the `#[state]` field is.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Field, Member};

use crate::errors::Errors;
use crate::limits;
use crate::tokens::{Token, read, split_commas};

/// The functions that reach the field. They are inherent, so that the derive need not know the runtime's path, and
/// they take no `self`, so that editors do not offer them as methods.
pub fn accessors(span: Span) -> [Ident; 2] {
    ["__statekit_state", "__statekit_state_mut"].map(|name| Ident::new(name, span))
}

pub fn stateful(input: TokenStream) -> TokenStream {
    let input: DeriveInput =
        match read(input.clone()).and_then(|tokens| fits_parser(&tokens, 0)).and_then(|()| syn::parse2(input)) {
            Ok(input) => input,
            Err(error) => return error.into_compile_error(),
        };
    let mut errors = Errors::default();
    let fields: Vec<_> = match &input.data {
        Data::Struct(data) => data.fields.members().zip(&data.fields).collect(),
        _ => Vec::new(),
    };
    let (runtime, name) = (runtime(&input, &mut errors), &input.ident);
    let state = marked(&fields, "state", &mut errors).or_else(|| {
        let likely = fields.iter().find(|(_, field)| field.ty.to_token_stream().to_string().contains("State"));
        match (likely, &input.data) {
            (Some((_, field)), _) => {
                errors.at(field.span(), "a class marks the field that holds its state; put `#[state]` on this one")
            }
            (None, Data::Struct(_)) => {
                errors.at(name.span(), "a class needs a field to hold its state; add `#[state] state: State<Self>`")
            }
            (None, _) => errors
                .at(name.span(), "a class is a struct; wrap this in one that also has `#[state] state: State<Self>`"),
        }
        likely
    });

    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let [get, get_mut] = accessors(Span::call_site());
    let (ty, shared, exclusive) = match state {
        Some((member, field)) => (field.ty.to_token_stream(), quote!(&this.#member), quote!(&mut this.#member)),
        None => (quote!(#runtime::State<Self>), quote!(::core::unreachable!()), quote!(::core::unreachable!())),
    };
    let id = marked(&fields, "id", &mut errors).map(|(member, field)| {
        let value = quote_spanned!(field.ty.span()=> #runtime::__private::as_id(&this.#member));
        quote! {
            impl #generics #runtime::__private::Identified for #name #arguments #bounds {
                fn object_id(this: &Self) -> &dyn ::core::fmt::Display { #value }
            }
        }
    });
    // An open class must have a field for its subclass, so that field is not dead code even if nothing reads it.
    let kind = input
        .generics
        .type_params()
        .last()
        .filter(|param| param.bounds.to_token_stream().to_string().ends_with("Kind"));
    let kind = fields
        .iter()
        .filter(|(_, field)| kind.is_some_and(|kind| kind.ident == field.ty.to_token_stream().to_string()));
    let kind = kind.map(|(member, _)| member);
    quote! {
        #errors
        #id

        #[doc(hidden)]
        #[allow(dead_code, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        impl #generics #name #arguments #bounds {
            #[inline(always)]
            pub(crate) fn #get(this: &Self) -> &#ty { #shared }

            #[inline(always)]
            pub(crate) fn #get_mut(this: &mut Self) -> &mut #ty { #exclusive }

            fn __statekit_kind(_this: &Self) { #(let _ = &_this.#kind;)* }
        }
    }
}

/// syn recurses once for each bracket, pointer, reference and arrow of a type.
fn fits_parser(tokens: &[Token], outer_depth: usize) -> syn::Result<()> {
    for part in split_commas(tokens) {
        let mut depth = outer_depth;
        for token in part {
            depth += usize::from(token.punct().is_some_and(|punct| "<&*-!".contains(punct)));
            if depth > limits::BRACKETS {
                let message =
                    format!("this type nests more than {} deep; name a part of it with `type`", limits::BRACKETS);
                return Err(syn::Error::new(token.span(), message));
            }
            fits_parser(token.children(), depth + 1)?;
        }
    }
    Ok(())
}

/// The one field that has this attribute.
fn marked<'a>(fields: &'a [(Member, &'a Field)], name: &str, errors: &mut Errors) -> Option<&'a (Member, &'a Field)> {
    let mut found = None;
    for field in fields {
        for attribute in field.1.attrs.iter().filter(|attribute| attribute.path().is_ident(name)) {
            if found.is_some() {
                errors.push(syn::Error::new_spanned(
                    attribute,
                    format!("a class has one `#[{name}]` field; remove this mark"),
                ));
            } else if attribute.meta.require_path_only().is_err() {
                errors.push(syn::Error::new_spanned(
                    attribute,
                    format!("on a field, `#[{name}]` takes no options; remove them"),
                ));
            }
            found = found.or(Some(field));
        }
    }
    found
}

fn runtime(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let mut runtime = quote!(::statekit);
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("stateful")) {
        let path = attribute.parse_args_with(|input: syn::parse::ParseStream| {
            input.parse::<syn::Token![crate]>()?;
            input.parse::<syn::Token![=]>()?;
            syn::Path::parse_mod_style(input)
        });
        match path {
            Ok(path) => runtime = path.into_token_stream(),
            Err(_) => errors
                .push(syn::Error::new_spanned(attribute, "write this like `#[stateful(crate = path::to::statekit)]`")),
        }
    }
    runtime
}
