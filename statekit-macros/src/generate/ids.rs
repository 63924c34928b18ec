//! The id enum, and the type of each state.

use proc_macro2::TokenStream;

use super::{Output, docs, no_lints, or_none};
use crate::lists::Listed;
use crate::model::{Class, OwnState};
use crate::paths::{apply, declare, number};
use crate::tokens::stream;

pub fn generate(class: &Class, out: &mut Output) {
    id_enum(class, out);
    state_id(class, out);
    conversions(class, out);
    for state in &class.own.states {
        state_type(class, state, out);
    }
}

fn id_enum(class: &Class, out: &mut Output) {
    let (ids, public, private, quiet) = (class.ids(), class.public(), class.private(), no_lints());
    let variants = class.shape.concrete().into_iter().map_list(|key| {
        let own = class.own.states.binary_search_by_key(&key, |own| own.key).map(|place| &class.own.states[place]);
        let (docs, name) =
            (docs::of_state(class, key, own.ok()), own.map_or(class.variant(key), |own| own.name.ident.clone()));
        code!(#docs #name)
    });
    let summary = format!("The states that a `{}` can be in.", class.header.name.text);
    out.module.extend(code! {
        #[doc = #summary]
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq,
            ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash
        )]
        #quiet
        pub enum #ids { #(#variants,)* }
    });
    out.impls.extend(code! {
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
                Self: #private::Includes<S::__Ids>,
            {
                #public::StateId::is::<S>(self)
            }
        }
    });
}

fn state_id(class: &Class, out: &mut Output) {
    let (shape, ids, public, private) = (&class.shape, class.ids(), class.public(), class.private());
    let concrete = shape.concrete();
    let mut members = vec![Vec::new(); shape.states.len()];
    for &state in &concrete {
        shape.lineage(state).into_iter().for_each(|family| members[family].push(state));
    }
    let families = members.iter().enumerate().filter(|(family, members)| **members != [*family] && !members.is_empty());
    let families = families.map_list(|(family, members)| {
        let (family, mut pattern) = (number(family), TokenStream::new());
        class.write_any_of(&class.id_prefix(), members, &mut pattern);
        code!(#family => ::core::matches!(id, #pattern),)
    });

    let (name, names) = (&shape.class().name, shape.states.iter().map_list(|state| &state.name));
    let bases = shape.states.iter().map_list(|state| or_none(state.base));
    let index = |state| concrete.binary_search(&state).ok();
    let enters = (0..shape.states.len()).map_list(|state| or_none(shape.entered(state).and_then(index)));
    let (keys, null) = (concrete.iter().copied().map_list(number), or_none(shape.has_null.then_some(0)));
    let all = concrete.iter().map_list(|&state| class.variant(state));
    let mut aliases = Vec::new();
    for (key, state) in shape.states.iter().enumerate() {
        for alias in &state.aliases {
            let key = number(key);
            aliases.push(code!((#alias, #key)));
        }
    }
    out.impls.extend(code! {
        impl #public::StateId for #ids {
            const ALL: &'static [Self] = &[#(Self::#all),*];
            const __CATALOG: &'static #private::Catalog = &#private::Catalog {
                class: #name,
                names: &[#(#names),*],
                bases: &[#(#bases),*],
                enters: &[#(#enters),*],
                keys: &[#(#keys),*],
                aliases: &[#(#aliases),*],
                null: #null,
            };

            #[inline(always)]
            fn __index(id: Self) -> ::core::primitive::usize {
                id as ::core::primitive::usize
            }

            #[inline]
            fn __within(id: Self, family: ::core::primitive::u16) -> ::core::primitive::bool {
                match family {
                    #families
                    _ => Self::__CATALOG.enters[family as ::core::primitive::usize] == id as ::core::primitive::u16,
                }
            }
        }
    });
}

fn conversions(class: &Class, out: &mut Output) {
    let (ids, public, private) = (class.ids(), class.public(), class.private());
    let (result, serde) = (code!(::core::result::Result), code!(#private::serde));
    for format in [code!(Debug), code!(Display)] {
        out.impls.extend(code! {
            impl ::core::fmt::#format for #ids {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.pad(#public::StateId::name(*self))
                }
            }
        });
    }
    out.impls.extend(code! {
        impl ::core::str::FromStr for #ids {
            type Err = #public::UnknownState;

            fn from_str(name: &::core::primitive::str) -> #result<Self, #public::UnknownState> {
                #public::StateId::__parse(name)
            }
        }

        impl #private::Includes<Self> for #ids {}

        #private::if_serde! {{
            impl #serde::Serialize for #ids {
                fn serialize<__S: #serde::Serializer>(&self, serializer: __S) -> #result<__S::Ok, __S::Error> {
                    #serde::Serializer::serialize_str(serializer, #public::StateId::name(*self))
                }
            }

            impl<'de> #serde::Deserialize<'de> for #ids {
                fn deserialize<__D: #serde::Deserializer<'de>>(deserializer: __D) -> #result<Self, __D::Error> {
                    #private::load_id(deserializer)
                }
            }
        } else {}}
    });
    for parent in (0..class.shape.depth()).map(|parent| class.level(parent)) {
        out.impls.extend(code! {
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

            impl #private::Includes<#parent::__Ids> for #ids {}
        });
    }
}

fn state_type(class: &Class, state: &OwnState, out: &mut Output) {
    let (ids, public, private, key) = (class.ids(), class.public(), class.private(), number(state.key));
    let (ty, object) = (class.state_type(state.key), class.object());
    let (generics, bounds) = (declare(class.all_params()), class.where_clause(&class.header.storage_predicates));
    let docs = docs::of_state(class, state.key, Some(state));
    let mut aim = None;
    match &state.data {
        None => {
            let name = &state.name;
            let kept = state
                .attributes
                .iter()
                .filter(|it| it.name == "deprecated" || it.is_lint())
                .map_list(super::signature::relaxed);
            out.module.extend(code! {
                #docs
                #kept
                #[allow(dead_code, unreachable_pub, missing_debug_implementations, missing_copy_implementations)]
                pub struct #name;
            });
            out.impls.extend(code! {
                impl #public::StateType for #ty { type __Ids = #ids; const __KEY: ::core::primitive::u16 = #key; }
            });
        }
        Some(data) => {
            let (attributes, rest) = (stream(&data.attributes), stream(&data.rest));
            let docs = (!crate::tokens::mentions(&data.attributes, "doc")).then_some(docs);
            // Subclasses hold this data in their own flat enum, so they must be able to name it.
            let is_hidden = class.is_open() && data.visibility.len() != 1;
            let visibility =
                if is_hidden { code!(#[doc(hidden)] #[allow(unreachable_pub)] pub) } else { stream(&data.visibility) };
            out.module.extend(code!(#docs #attributes #visibility #rest));

            let (name, params, predicates) = (&data.name, &data.generics.params, &data.generics.predicates);
            let (own_generics, arguments) = (declare(params), apply(params, None));
            out.impls.extend(code! {
                impl #own_generics #public::StateType for #name #arguments where #(#predicates,)* {
                    type __Ids = #ids;
                    const __KEY: ::core::primitive::u16 = #key;
                }
            });
            if class.shape.states[state.key].data.is_none() {
                return;
            }
            let (flat, inbox) = (code!(<#object as #public::Stateful>::__Layout), code!(#private::Inbox<#object>));
            out.impls.extend(code! {
                impl #generics #public::StateData<#object> for #ty #bounds {
                    #[inline(always)]
                    fn __get<'__flat>(flat: &'__flat #flat) -> ::core::option::Option<&'__flat Self> {
                        #private::Holds::<Self>::get(flat)
                    }

                    #[inline(always)]
                    fn __get_mut<'__flat>(flat: &'__flat mut #flat) -> ::core::option::Option<&'__flat mut Self> {
                        #private::Holds::<Self>::get_mut(flat)
                    }

                    #[inline(always)]
                    fn __supply(data: Self, inbox: &mut #inbox) {
                        <#flat as #private::Holds<Self>>::supply(data, inbox)
                    }
                }
            });
            aim = Some(code! {
                #[inline(always)]
                fn __aim(data: Self, inbox: &mut #inbox) -> (#public::Id<#object>, ::core::primitive::u16) {
                    <Self as #public::StateData<#object>>::__aim_with(data, inbox)
                }
            });
        }
    }
    if class.shape.entered(state.key).is_some() {
        out.impls.extend(code! {
            impl #generics #public::Target<#object> for #ty #bounds {
                const __KEY: ::core::primitive::u16 = #key;
                #aim
            }
        });
    }
}
