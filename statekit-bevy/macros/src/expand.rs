//! Checks the struct, and implements `Context` for it.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Fields, Ident, ItemStruct, Lifetime, Type, parse_quote};

use crate::fields::{Field, Role, sorted};
use crate::lifetimes::{is_stateful, spelled};

pub fn context(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut item = match checked(item.clone()) {
        Ok(item) => item,
        Err(error) => return TokenStream::from_iter([error.into_compile_error(), item]),
    };
    let mut errors = Vec::from_iter(
        (!options.is_empty()).then(|| Error::new_spanned(options, "`context` takes no options; remove them")),
    );
    let fields = sorted(&mut item, &mut errors);
    let implementation = implementation(&item.ident, &fields);

    let lifetime: Lifetime = parse_quote!('w);
    item.generics = parse_quote!(<#lifetime>);
    for (written, Field { role, ty, .. }) in item.fields.iter_mut().zip(&fields) {
        written.ty = if *role == Role::Own { own_item(ty) } else { spelled(ty, &lifetime) };
    }
    if let Fields::Named(fields) = &mut item.fields {
        // A context may borrow nothing.
        fields.named.push(parse_quote!(__lifetime: ::core::marker::PhantomData<&#lifetime ()>));
    }
    let errors = errors.into_iter().map(Error::into_compile_error);
    // The types are longer than those that the user wrote.
    quote!(#(#errors)* #[allow(clippy::type_complexity)] #item #implementation)
}

fn own_item(written: &Type) -> Type {
    let written = spelled(written, &parse_quote!('static));
    parse_quote!(<#written as ::statekit_bevy::__private::OwnFields>::Item<'w>)
}

fn checked(item: TokenStream) -> syn::Result<ItemStruct> {
    let shape = "a context is a struct with named fields, such as `struct Cx { entity: Entity, commands: Commands }`";
    let item: ItemStruct = syn::parse2(item).map_err(|error| Error::new(error.span(), shape))?;
    if !matches!(item.fields, Fields::Named(_)) {
        return Err(Error::new_spanned(&item.ident, shape));
    }
    if let Some(parameter) = item.generics.params.first() {
        let message = "a context has no generic parameters; remove them, and write any lifetime in a field as `'_`";
        return Err(Error::new_spanned(parameter, message));
    }
    Ok(item)
}

/// Nested pairs, since Bevy's tuples end at sixteen.
fn nest(parts: &[impl ToTokens]) -> TokenStream {
    parts.iter().rfold(quote!(()), |rest, part| quote!((#part, #rest)))
}

fn implementation(name: &Ident, fields: &[Field]) -> TokenStream {
    let private = quote!(::statekit_bevy::__private);
    let with_role = |role| fields.iter().filter(move |field| field.role == role);
    let names = |role| Vec::from_iter(with_role(role).map(|field| &field.name));
    let types = |role| Vec::from_iter(with_role(role).map(|field| spelled(&field.ty, &parse_quote!('static))));
    let [entities, owns, params] = [Role::Entity, Role::Own, Role::Param].map(names);
    let [own_types, param_types] = [Role::Own, Role::Param].map(types);
    let [own_pattern, param_pattern] = [nest(&owns), nest(&params)];
    let [all_own, all_params] = [nest(&own_types), nest(&param_types)];
    let [this, entity, own, given, world] =
        ["_this", "_entity", "_own", "_params", "_world"].map(|name| Ident::new(name, Span::mixed_site()));

    let is_stateless = !with_role(Role::Param).any(|field| is_stateful(&field.ty));
    let has_own = !owns.is_empty();
    let (filter, lender) = match has_own {
        true => (quote!(#private::With<::statekit_bevy::Owner<#name<'static>>>), quote!(OwningLender)),
        false => (quote!(()), quote!(PlainLender)),
    };
    quote! {
        const _: () = {
            struct __Fields;

            // Its field is private, and so may hold a private type that a public context could not name.
            #[derive(#private::SystemParam)]
            #[allow(missing_docs, unreachable_pub, unnameable_types)]
            pub struct __Lender<'w, 's>(#private::#lender<'w, 's, __Fields>);

            impl #private::AnyLifetime for #name<'_> {
                type Static = #name<'static>;
            }

            impl ::statekit_bevy::Context for #name<'static> {
                type Item<'w> = #name<'w>;
                type __Lender = __Lender<'static, 'static>;

                #[inline]
                fn __lend<'a>(#this: &'a mut __Lender<'_, '_>, #entity: #private::Entity) -> #name<'a> {
                    #this.0.lend(#entity)
                }

                fn __with_fields(#this: impl #private::UsesFields<Self>) {
                    #this.take::<__Fields>();
                }
            }

            impl #private::Fields for __Fields {
                type Context = #name<'static>;
                type Params = #all_params;
                type Own = #all_own;
                type Filter = #filter;
                const HAS_OWN: ::core::primitive::bool = #has_own;

                fn is_parallel() -> ::core::primitive::bool {
                    use #private::NotReadOnly as _;
                    #is_stateless && <#private::Probe<#all_params>>::IS_READ_ONLY
                }

                #[inline]
                fn new<'w>(
                    #given: #private::SystemParamItem<'w, 'w, #all_params>,
                    #entity: #private::Entity,
                    #own: #private::OwnItem<'w, Self>,
                ) -> #name<'w> {
                    let (#param_pattern, #own_pattern) = (#given, #own);
                    #name { #(#entities: #entity,)* #(#params,)* #(#owns,)* __lifetime: ::core::marker::PhantomData }
                }

                #[inline(always)]
                fn turn_to<'w>(#this: &mut #name<'w>, #entity: #private::Entity, #own: #private::OwnItem<'w, Self>) {
                    let #own_pattern = #own;
                    #(#this.#entities = #entity;)*
                    #(#this.#owns = #owns;)*
                }

                fn lack(#world: &mut #private::World) -> ::core::option::Option<::std::string::String> {
                    ::core::option::Option::None
                        #(.or_else(|| #private::lack_of::<#param_types>(#world, ::core::stringify!(#params))))*
                }
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mistake_gives_one_error() {
        let cases = [
            ("", "enum Cx {}", "a struct with named fields"),
            ("", "struct Cx(Entity);", "a struct with named fields"),
            ("", "struct Cx<'w> { score: Res<'w, Score> }", "no generic parameters"),
            ("parallel", "struct Cx {}", "takes no options"),
            ("", "struct Cx { at: &mut Transform }", "mark it `#[own]`"),
            ("", "struct Cx { at: Option<&Transform>, all: &Entities }", "mark it `#[own]`"),
            ("", "struct Cx { #[own] at: Transform }", "is `&T`, `&mut T` or an `Option` of either"),
            ("", "struct Cx { #[own(mut)] at: &Transform }", "takes no options"),
            ("", "struct Cx { #[own] at: &Transform, #[own] again: &mut Transform }", "already has this component"),
        ];
        for (options, item, message) in cases {
            let output = context(options.parse().unwrap(), item.parse().unwrap()).to_string();
            assert!(output.matches("compile_error").count() == 1 && output.contains(message), "{output}");
        }
    }
}
