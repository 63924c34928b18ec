//! The id enum.

use proc_macro2::TokenStream;
use quote::quote;

use super::common::{Output, any_of, docs, no_lints, or_none};
use crate::lower::Ir;
use crate::shape::{Function, Level, State, StateKey};
use crate::tokens::{mentions, number};

pub fn generate(ir: &Ir, out: &mut Output) {
    id_enum(ir, out);
    state_id(ir, out);
    conversions(ir, out);
}

fn id_enum(ir: &Ir, out: &mut Output) {
    let ids = ir.ids();
    let public = ir.public();
    let quiet = no_lints();
    let attributes = &ir.id_attributes;
    let has_default = attributes.iter().any(|it| it.path().is_ident("derive") && mentions(quote!(#it), "Default"));
    let variants = ir.shape.concrete().map(|key| {
        let docs = docs::of_state(ir, key);
        let name = ir.states.get(&key).map_or_else(|| ir.variant(key), |own| own.name.clone());
        let default = (has_default && key == ir.first_state()).then(|| quote!(#[default]));
        quote!(#docs #default #name)
    });
    let summary = format!("The states that a `{}` can be in.", ir.shape.class().name);
    out.module.extend(quote! {
        #[doc = #summary]
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq,
            ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash
        )]
        #(#[#attributes])*
        #quiet
        pub enum #ids { #(#variants,)* }
    });
    out.impls.extend(quote! {
        impl #ids {
            /// Every state that can be entered: inherited ones first, then in the order of declaration.
            pub const ALL: &'static [Self] = <Self as #public::StateId>::ALL;

            /// The state's name.
            #[inline]
            pub fn name(self) -> &'static ::core::primitive::str {
                #public::StateId::name(self)
            }

            /// Whether this state is `S` or extends it.
            #[inline]
            pub fn is<S: #public::StateType>(self) -> ::core::primitive::bool
            where
                Self: #public::bounds::Includes<S::Ids>,
            {
                #public::StateId::is::<S>(self)
            }
        }
    });
}

fn catalog(ir: &Ir, concrete: &[StateKey]) -> TokenStream {
    let shape = &ir.shape;
    let private = ir.private();
    let name = &shape.class().name;
    let class_aliases = &shape.class().aliases;
    let names = shape.states.values().map(|state| &state.name);
    let bases = shape.states.values().map(|state| or_none(state.base));
    let index = |state| shape.entered(state).and_then(|entered| concrete.binary_search(&entered).ok());
    let enters = shape.states.ids().map(|state| number(index(state).unwrap_or(u16::MAX.into())));
    let other_names = |of: fn(&State) -> &Vec<String>| {
        let pairs =
            shape.states.iter().flat_map(|(key, state)| of(state).iter().map(move |name| quote!((#name, #key))));
        quote!(&[#(#pairs),*])
    };
    let aliases = other_names(|state| &state.aliases);
    let retired = other_names(|state| &state.replaces);
    let functions = shape.functions.values();
    let function_aliases =
        functions.flat_map(|Function { name, aliases, .. }| aliases.iter().map(move |old| quote!((#old, #name))));
    let null = or_none(shape.has_null.then_some(StateKey(0)));
    quote! {
        #private::meta::Catalog {
            class: #name,
            class_aliases: &[#(#class_aliases),*],
            names: &[#(#names),*],
            bases: &[#(#bases),*],
            enters: &[#(#enters),*],
            keys: &[#(#concrete),*],
            aliases: #aliases,
            retired: #retired,
            function_aliases: &[#(#function_aliases),*],
            null: #null,
        }
    }
}

fn state_id(ir: &Ir, out: &mut Output) {
    let shape = &ir.shape;
    let ids = ir.ids();
    let public = ir.public();
    let private = ir.private();
    let concrete: Vec<_> = shape.concrete().collect();
    let members = shape.members();
    let families = members.iter().filter(|(family, members)| **members != [*family] && !members.is_empty());
    let (families, patterns): (Vec<_>, Vec<_>) =
        families.map(|(family, members)| (family, any_of(ir, members))).unzip();
    let all = concrete.iter().map(|&state| ir.variant(state));
    let catalog = catalog(ir, &concrete);
    let includes = shape.level().0.checked_sub(1).map(|parent| ir.level(Level(parent))).map(|parent| {
        quote! {
            #[inline]
            fn __includes(ids: ::core::any::TypeId) -> ::core::primitive::bool {
                ids == ::core::any::TypeId::of::<Self>() || <#parent::__Ids as #public::StateId>::__includes(ids)
            }
        }
    });
    out.impls.extend(quote! {
        impl #public::StateId for #ids {
            const ALL: &'static [Self] = &[#(Self::#all),*];
            const __CATALOG: &'static #private::meta::Catalog = &#catalog;

            #[inline(always)]
            fn __index(id: Self) -> ::core::primitive::usize {
                id as ::core::primitive::usize
            }

            #[inline]
            fn __within(id: Self, family: ::core::primitive::u16) -> ::core::primitive::bool {
                match family {
                    #(#families => ::core::matches!(id, #patterns),)*
                    _ => Self::__CATALOG.enters[family as ::core::primitive::usize] == id as ::core::primitive::u16,
                }
            }

            #includes
        }
    });
}

fn conversions(ir: &Ir, out: &mut Output) {
    let ids = ir.ids();
    let public = ir.public();
    let private = ir.private();
    let result = quote!(::core::result::Result);
    let serde = quote!(#private::serial::serde);
    let formats = [quote!(Debug), quote!(Display)];
    out.impls.extend(quote! {
        #(impl ::core::fmt::#formats for #ids {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(#public::StateId::name(*self))
            }
        })*

        impl ::core::str::FromStr for #ids {
            type Err = #public::UnknownState;

            fn from_str(name: &::core::primitive::str) -> #result<Self, #public::UnknownState> {
                #public::StateId::__parse(name)
            }
        }

        impl #public::bounds::Includes<Self> for #ids {}

        #private::expand::if_serde! {{
            impl #serde::Serialize for #ids {
                fn serialize<__S: #serde::Serializer>(&self, serializer: __S) -> #result<__S::Ok, __S::Error> {
                    #serde::Serializer::serialize_str(serializer, #public::StateId::name(*self))
                }
            }

            impl<'de> #serde::Deserialize<'de> for #ids {
                fn deserialize<__D: #serde::Deserializer<'de>>(deserializer: __D) -> #result<Self, __D::Error> {
                    #private::serial::load_id(deserializer)
                }
            }
        } else {}}
    });
    for parent in (0..ir.shape.level().0).map(|parent| ir.level(Level(parent))) {
        out.impls.extend(quote! {
            impl ::core::convert::From<#parent::__Ids> for #ids {
                #[inline]
                fn from(id: #parent::__Ids) -> Self {
                    <Self as #public::StateId>::ALL[id as ::core::primitive::usize]
                }
            }

            impl ::core::cmp::PartialEq<#parent::__Ids> for #ids {
                #[inline]
                fn eq(&self, id: &#parent::__Ids) -> ::core::primitive::bool {
                    *self as ::core::primitive::usize == *id as ::core::primitive::usize
                }
            }

            impl #public::bounds::Includes<#parent::__Ids> for #ids {}
        });
    }
}
