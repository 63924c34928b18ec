//! Gives the flat enum each trait that all its data has.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::codegen::common::{
    Flat, Output, Variant, bounds_unless_promised, frames_type, input_lifetime, variant_name,
};
use crate::lower::Ir;
use crate::shape::{Promise, StateKey};
use crate::syntax::declare;

pub fn generate(ir: &Ir, out: &mut Output) {
    let flat = Flat::of(ir);
    let variants = if Flat::exists(ir) { Variant::all(ir) } else { Vec::new() };
    let writer = Writer { ir, flat, variants };
    out.impls.extend(Flat::exists(ir).then(|| writer.standard()));
    out.impls.extend(writer.shown_and_saved());
}

struct Writer<'a> {
    ir: &'a Ir,
    flat: Flat,
    variants: Vec<Variant>,
}

impl Writer<'_> {
    fn when(&self, promise: Promise) -> TokenStream {
        let ir = self.ir;
        let bounds = &self.flat.bounds;
        let data = bounds_unless_promised(ir, promise, ir.data_states().map(|state| ir.state_type(state)));
        quote!(#bounds #data)
    }

    /// The same for a trait that speaks for the frames too.
    fn when_with_frames(&self, promise: Promise) -> TokenStream {
        let ir = self.ir;
        let data = self.when(promise);
        let private = self.ir.private();
        let frames = frames_type(ir);
        let bound = match promise {
            Promise::Serialize => quote!(#private::serial::SaveFrames),
            Promise::Deserialize => quote!(#private::serial::LoadFrames<'__de>),
            _ => ir.trait_path(promise),
        };
        let frames = (!ir.calls.rooms.is_empty()).then(|| quote!(for<'__any> #frames: #bound,));
        quote!(#data #frames)
    }

    /// An arm for each variant. `join` makes its body of what `each` gives for each datum, with its binding and slot.
    fn arms(
        &self,
        each: impl Fn(TokenStream, &Ident, StateKey, usize) -> TokenStream,
        join: impl Fn(&Variant, Vec<TokenStream>) -> TokenStream,
    ) -> TokenStream {
        let arm = |variant: &Variant| {
            let data = variant.live.iter().zip(variant.bindings("data")).enumerate();
            let parts = data.map(|(slot, (&state, binding))| each(self.ir.state_type(state), &binding, state, slot));
            let pattern = variant.pattern("data");
            let body = join(variant, parts.collect());
            quote!(#pattern => #body,)
        };
        self.variants.iter().map(arm).collect()
    }

    fn standard(&self) -> TokenStream {
        let Flat { ty, generics, .. } = &self.flat;
        // A paused line holds one.
        let vacant = Vec::from_iter(Variant::placeholder(&self.variants).is_none().then(|| format_ident!("__Vacant")));
        let clones = self.arms(
            |ty, data, _, _| quote!(<#ty as ::core::clone::Clone>::clone(#data)),
            |Variant { path, .. }, parts| quote!(#path(#(#parts),*)),
        );
        let comparisons = self.arms(
            |ty, data, _, slot| {
                let other = format_ident!("other{slot}");
                quote!(<#ty as ::core::cmp::PartialEq>::eq(#data, #other))
            },
            |variant, parts| {
                let other = variant.pattern("other");
                quote!(::core::matches!(other, #other if true #(&& #parts)*))
            },
        );
        let hashes = self.arms(|ty, data, _, _| quote!(<#ty as ::core::hash::Hash>::hash(#data, hasher);), statements);
        let [clone, partial_eq, eq, hash] =
            [Promise::Clone, Promise::PartialEq, Promise::Eq, Promise::Hash].map(|it| self.when(it));
        quote! {
            impl #generics ::core::clone::Clone for #ty #clone {
                fn clone(&self) -> Self {
                    match self { #clones #(Self::#vacant() => Self::#vacant(),)* _ => ::core::unreachable!() }
                }
            }

            impl #generics ::core::cmp::PartialEq for #ty #partial_eq {
                fn eq(&self, other: &Self) -> ::core::primitive::bool {
                    match self { #comparisons #(Self::#vacant() => ::core::matches!(other, Self::#vacant()),)* _ => false }
                }
            }

            impl #generics ::core::cmp::Eq for #ty #eq {}

            impl #generics ::core::hash::Hash for #ty #hash {
                fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                    ::core::hash::Hash::hash(&::core::mem::discriminant(self), hasher);
                    match self { #hashes _ => {} }
                }
            }
        }
    }

    fn shown_and_saved(&self) -> TokenStream {
        let ir = self.ir;
        let Flat { ty, generics, params, .. } = &self.flat;
        let private = self.ir.private();
        let storage = quote!(#private::storage);
        let serial = quote!(#private::serial);
        let serde = quote!(#private::serial::serde);
        let result = quote!(::core::result::Result);
        let option = quote!(::core::option::Option);
        let listed = self.arms(|ty, data, _, _| quote!(#storage::list_datum::<#ty>(list, #data);), statements);
        let save = |ty, data: &Ident, state: StateKey| quote!(#serial::Sink::value::<#ty>(sink, #state, #data)?;);
        let saved = self.arms(|ty, data, state, _| save(ty, data, state), statements);
        let loaded = ir.data_states().map(|state| {
            let name = variant_name(state);
            let ty = ir.state_type(state);
            quote!(#state => #option::Some(__statekit::__Datum::#name(<#ty as #serde::Deserialize>::deserialize(deserializer)?)),)
        });
        let held = ir.data_states().filter(|_| ir.shape.stack > 0).map(|state| {
            let data = format_ident!("data");
            let variant = variant_name(state);
            let save = save(ir.state_type(state), &data, state);
            quote!(__statekit::__Datum::#variant(#data) => { #save })
        });
        let methods = [
            quote! {
                fn list(this: &Self, list: &mut ::core::fmt::DebugList<'_, '_>) {
                    match this { #listed _ => {} }
                }
            },
            quote! {
                fn save_data<__S: #serial::Sink>(this: &Self, sink: &mut __S) -> #result<(), __S::Error> {
                    match this { #saved _ => {} }
                    #result::Ok(())
                }

                fn save_datum<__S: #serial::Sink>(datum: &<Self as #storage::DataLayout>::Datum, sink: &mut __S) -> #result<(), __S::Error> {
                    match datum { #(#held)* _ => {} }
                    #result::Ok(())
                }
            },
            quote! {
                fn load_datum<__D: #serde::Deserializer<'__de>>(
                    key: ::core::primitive::u16,
                    deserializer: __D,
                ) -> #result<#option<<Self as #storage::DataLayout>::Datum>, __D::Error> {
                    #result::Ok(match key { #(#loaded)* _ => #option::None })
                }
            },
        ];
        let [list, entries, entry] = methods.map(|method| Flat::exists(ir).then_some(method));
        let [debug, save, load] =
            [Promise::Debug, Promise::Serialize, Promise::Deserialize].map(|it| self.when_with_frames(it));
        let with_input = declare([&input_lifetime()].into_iter().chain(params));
        quote! {
            impl #generics #storage::DebugData for #ty #debug { #list }
            #private::expand::if_serde! {{
                impl #generics #serial::SaveData for #ty #save { #entries }
                impl #with_input #serial::LoadData<'__de> for #ty #load { #entry }
            } else {}}
        }
    }
}

fn statements(_: &Variant, parts: Vec<TokenStream>) -> TokenStream {
    quote!({ #(#parts)* })
}
