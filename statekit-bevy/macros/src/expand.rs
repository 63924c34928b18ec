//! Checks the struct, and implements `Context` for it.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Field, Fields, Ident, ItemStruct, Lifetime, Type, parse_quote};

use crate::lifetimes::{is_stateful, spelled};

pub fn context(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut item = match checked(item.clone()) {
        Ok(item) => item,
        Err(error) => return TokenStream::from_iter([error.into_compile_error(), item]),
    };
    let refusal = (!options.is_empty())
        .then(|| Error::new_spanned(options, "`context` takes no options; remove them").into_compile_error());
    let implementation = implementation(&item);

    let lifetime: Lifetime = parse_quote!('w);
    item.generics = parse_quote!(<#lifetime>);
    item.fields.iter_mut().for_each(|field| field.ty = spelled(&field.ty, &lifetime));
    if let Fields::Named(fields) = &mut item.fields {
        // A context may borrow nothing.
        fields.named.push(parse_quote!(__lifetime: ::core::marker::PhantomData<&#lifetime ()>));
    }
    quote!(#refusal #item #implementation)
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

fn is_named(ty: &Type, name: &str) -> bool {
    match ty {
        Type::Group(group) => is_named(&group.elem, name),
        Type::Path(ty) => ty.path.segments.last().is_some_and(|last| last.ident == name),
        _ => false,
    }
}

fn implementation(item: &ItemStruct) -> TokenStream {
    let (entities, others): (Vec<&Field>, Vec<_>) = item.fields.iter().partition(|it| is_named(&it.ty, "Entity"));
    let entities: Vec<_> = entities.into_iter().map(|field| &field.ident).collect();
    let names: Vec<_> = others.iter().map(|field| &field.ident).collect();
    let types = others.iter().map(|field| spelled(&field.ty, &parse_quote!('static)).into_token_stream());
    let [this, entity, params] = ["_this", "_entity", "_params"].map(|name| Ident::new(name, Span::mixed_site()));

    // Nested pairs, since Bevy's tuples end at sixteen.
    let nest = |parts: Vec<TokenStream>| parts.iter().rfold(quote!(()), |rest, part| quote!((#part, #rest)));
    let (types, pattern) = (nest(types.collect()), nest(names.iter().map(ToTokens::to_token_stream).collect()));
    let is_stateless = !others.iter().any(|field| is_stateful(&field.ty));
    let (name, private) = (&item.ident, quote!(::statekit_bevy::__private));
    quote! {
        impl #private::AnyLifetime for #name<'_> {
            type Static = #name<'static>;
        }

        impl ::statekit_bevy::Context for #name<'static> {
            type Item<'w> = #name<'w>;
            type __Params = #types;

            fn __is_parallel() -> ::core::primitive::bool {
                use #private::NotReadOnly as _;
                #is_stateless && <#private::Probe<#types>>::IS_READ_ONLY
            }

            #[inline]
            fn __new<'w>(#params: #private::SystemParamItem<'w, 'w, #types>, #entity: #private::Entity) -> #name<'w> {
                let #pattern = #params;
                #name { #(#entities: #entity,)* #(#names,)* __lifetime: ::core::marker::PhantomData }
            }

            #[inline]
            fn __turn_to(#this: &mut #name<'_>, #entity: #private::Entity) {
                #(#this.#entities = #entity;)*
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mistake_gives_one_error() {
        let cases = [
            (
                quote!(),
                quote!(
                    enum Cx {}
                ),
                "a struct with named fields",
            ),
            (
                quote!(),
                quote!(
                    struct Cx(Entity);
                ),
                "a struct with named fields",
            ),
            (
                quote!(),
                quote!(
                    struct Cx<'w> {
                        score: Res<'w, Score>,
                    }
                ),
                "no generic parameters",
            ),
            (
                quote!(parallel),
                quote!(
                    struct Cx {}
                ),
                "takes no options",
            ),
        ];
        for (options, item, message) in cases {
            let output = context(options, item).to_string();
            assert!(output.matches("compile_error").count() == 1 && output.contains(message), "{output}");
        }
    }
}
