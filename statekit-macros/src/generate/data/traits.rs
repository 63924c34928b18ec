//! Gives the flat enum each trait that all its data has.

use proc_macro2::TokenStream;

use super::{Flat, Variant, data_states, has_data, variant_name};
use crate::generate::Output;
use crate::lists::Listed;
use crate::model::Class;
use crate::paths::{declare, number};

pub fn generate(class: &Class, out: &mut Output) {
    let (Flat { ty, generics, bounds }, private) = (Flat::of(class), class.private());
    let serde = code!(#private::serde);
    if !has_data(class) {
        return out.impls.extend(code! {
            impl #private::DebugData for #ty {}
            #private::if_serde! {{
                impl #private::SaveData for #ty {}
                impl #private::LoadData<'_> for #ty {}
            } else {}}
        });
    }

    // A bound under `for` is checked where the impl is used, so data that lacks a trait merely takes the impl away.
    // A promised trait gets no such bound, so data that lacks it is an error at that data.
    let when = |promise: &str, bound: TokenStream| {
        let is_promised = class.shape.promises.iter().any(|promised| promised == promise);
        let types = data_states(class).into_iter().filter(|_| !is_promised).map_list(|state| class.state_type(state));
        code!(#bounds #(for<'__any> #types: #bound,)*)
    };
    let variants = Variant::all(class);
    let patterns = |prefix: &str| variants.iter().map_list(|variant| variant.pattern(prefix));
    let (patterns, others) = (patterns("data"), patterns("other"));
    let each = |code: &dyn Fn(TokenStream, &proc_macro2::Ident, usize, &str) -> TokenStream| -> Vec<Vec<TokenStream>> {
        let of_variant = |variant: &Variant| {
            let fields = variant.live.iter().zip(variant.bindings("data")).enumerate();
            fields.map_list(|(slot, (&state, data))| {
                code(class.state_type(state), &data, slot, &class.shape.states[state].name)
            })
        };
        variants.iter().map_list(of_variant)
    };

    let (paths, clones) = (
        variants.iter().map_list(|it| &it.path),
        each(&|ty, data, _, _| code!(<#ty as ::core::clone::Clone>::clone(#data))),
    );
    let equal = each(&|ty, data, slot, _| {
        let other = quote::format_ident!("other{slot}");
        code!(<#ty as ::core::cmp::PartialEq>::eq(#data, #other))
    });
    let listed = each(&|ty, data, _, _| code!(#private::list_datum::<#ty>(list, #data);));
    let saved =
        each(&|ty, data, _, name| code!(#serde::ser::SerializeMap::serialize_entry::<_, #ty>(map, #name, #data)?;));
    let loaded = data_states(class).into_iter().map_list(|state| {
        let (key, name, ty) = (number(state), variant_name(state), class.state_type(state));
        code!(#key => __statekit::__Datum::#name(#serde::de::MapAccess::next_value::<#ty>(map)?),)
    });

    let (clone, partial_eq) =
        (when("Clone", code!(::core::clone::Clone)), when("PartialEq", code!(::core::cmp::PartialEq)));
    let (eq, debug) = (when("", code!(::core::cmp::Eq)), when("Debug", code!(::core::fmt::Debug)));
    let (save, load) =
        (when("Serialize", code!(#serde::Serialize)), when("Deserialize", code!(#serde::Deserialize<'__de>)));
    let input = super::abilities::input_lifetime();
    let (with_input, result) =
        (declare([&input].into_iter().chain(&class.header.params)), code!(::core::result::Result));
    out.impls.extend(code! {
        impl #generics ::core::clone::Clone for #ty #clone {
            fn clone(&self) -> Self {
                match self { #(#patterns => #paths(#(#clones),*),)* _ => ::core::unreachable!() }
            }
        }

        impl #generics ::core::cmp::PartialEq for #ty #partial_eq {
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                match self { #(#patterns => ::core::matches!(other, #others if true #(&& #equal)*),)* _ => false }
            }
        }

        impl #generics ::core::cmp::Eq for #ty #eq {}

        impl #generics #private::DebugData for #ty #debug {
            fn list(this: &Self, list: &mut ::core::fmt::DebugList<'_, '_>) {
                match this { #(#patterns => { #listed })* _ => {} }
            }
        }

        #private::if_serde! {{
            impl #generics #private::SaveData for #ty #save {
                fn entries<__M: #serde::ser::SerializeMap>(this: &Self, map: &mut __M) -> #result<(), __M::Error> {
                    match this { #(#patterns => { #saved })* _ => {} }
                    #result::Ok(())
                }
            }

            impl #with_input #private::LoadData<'__de> for #ty #load {
                fn entry<__M: #serde::de::MapAccess<'__de>>(
                    key: ::core::primitive::u16,
                    map: &mut __M,
                ) -> #result<::core::option::Option<<Self as #private::Layout>::Datum>, __M::Error> {
                    #result::Ok(::core::option::Option::Some(match key {
                        #loaded
                        _ => return #result::Ok(::core::option::Option::None),
                    }))
                }
            }
        } else {}}
    });
}
