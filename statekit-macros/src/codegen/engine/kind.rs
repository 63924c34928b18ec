//! How an open class finds its real class.
//!
//! `MonsterKind` has one associated type: the real class's flat enum. That type implements a trait `__Real` of each
//! open class in its chain, which says all that the class may assume of it.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{hooks, methods};
use crate::codegen::common::{
    Flat, Output, View, as_real, class_trait, frame_type, level_arguments, no_lints, open_levels, outside_predicates,
    real_layout, real_type_name,
};
use crate::lower::Ir;
use crate::shape::{Level, Promise};
use crate::syntax::{Mentions, Param, apply, declare, named_lifetimes};

pub fn generate(ir: &Ir, out: &mut Output) {
    if ir.is_open() {
        kind_trait(ir, out);
        real_trait(ir, out);
    }
    if ir.is_open() || ir.parts.len() > 0 {
        context_alias(ir, out);
    }
    if let Some(parent) = ir.shape.parent() {
        join_parent(ir, parent, out);
    }
    open_levels(ir).for_each(|level| be_real(ir, level, out));
}

fn table_type_name(level: Level) -> Ident {
    format_ident!("__Table{}", level.0)
}

fn kind_trait(ir: &Ir, out: &mut Output) {
    let name = ir.named("Kind");
    let real = real_type_name(ir.shape.level());
    let quiet = no_lints();
    let flat = Flat::of(ir).ty;
    let generics = declare(&ir.header.params);
    let arguments = apply(&ir.header.params, Some(quote!(Self)));
    let bounds = ir.where_clause(outside_predicates(ir, &ir.header.predicates), None);
    // Unlike the other promises, these are of no use unless they hold for the whole object.
    let markers =
        ir.shape.promises.iter().filter(|it| matches!(it, Promise::Send | Promise::Sync)).map(|&it| ir.trait_path(it));
    let supertraits = &ir.header.kind_bounds;
    let class = &ir.shape.class().name;
    let inherited = ir.shape.parent().map(|parent| ir.level(parent)).into_iter();
    let supertraits = quote!(::core::marker::Sized #(+ #supertraits)* #(+ #markers)* #(+ #inherited::__KindBounds)*);
    let docs = format!(
        "A subclass of `{class}`, or `()` for an object of `{class}` itself. Only `#[statekit::states]` implements it."
    );
    out.module.extend(quote! {
        #[doc = #docs]
        #quiet
        pub trait #name: #supertraits {
            #[doc(hidden)]
            type #real #generics: __statekit::__Real #arguments #bounds;
        }
    });
    out.hidden.extend(quote! {
        pub trait __KindBounds: #supertraits {}
        impl<__K: #supertraits> __KindBounds for __K {}
    });
    out.impls.extend(quote!(impl #name for () { type #real #generics = #flat #bounds; }));
}

/// What the flat enum of every subclass has, if the class promises this trait.
fn promised(ir: &Ir, promise: Promise) -> TokenStream {
    let private = ir.private();
    match promise {
        Promise::Serialize => quote!(#private::serial::SaveData),
        Promise::Deserialize => quote!(for<'__de> #private::serial::LoadData<'__de>),
        _ => {
            let name = format_ident!("{}Data", promise.name());
            quote!(#private::storage::#name)
        }
    }
}

fn real_trait(ir: &Ir, out: &mut Output) {
    let level = ir.shape.level();
    let public = ir.public();
    let private = ir.private();
    let ids = ir.ids();
    let View { generics, object, bounds, .. } = View::outside(ir);
    let own_arguments = level_arguments(ir, level, false);
    let (parent, methods) = match ir.shape.parent() {
        Some(parent) => {
            let path = ir.level(parent);
            let arguments = level_arguments(ir, parent, false);
            (quote!(#path::__Real #arguments), TokenStream::new())
        }
        None => {
            let methods = methods::Signatures { ir, object: &object, context: &ir.names[0].context }
                .each(|_, _| Some(TokenStream::new()));
            let class_trait = class_trait_signature(&object);
            let contents = contents(ir, &object);
            (quote!(#private::inherit::Virtual + #private::storage::Initial), quote!(#methods #class_trait; #contents))
        }
    };
    let data: Vec<_> =
        ir.data_states().filter(|state| ir.states.contains_key(state)).map(|state| ir.state_type(state)).collect();
    let (frames, table): (Vec<_>, _) =
        (ir.frames.keys().map(|&id| frame_type(ir, id, false)).collect(), table_type_name(level));
    let with_promises = |has_serde: bool| {
        let promises = ir.shape.promises.iter().filter(|it| has_serde || !it.needs_serde()).map(|&it| promised(ir, it));
        quote! {
            pub trait __Real #generics: #parent + #private::storage::Layout<Id: #public::bounds::Includes<#ids>>
                #(+ #private::storage::Holds<#data>)* #(+ #private::storage::Keeps<#frames>)* #(+ #promises)*
            #bounds
            {
                type #table: __Functions #own_arguments;
                #methods
            }
        }
    };
    out.hidden.extend(if ir.shape.promises.iter().any(|promise| promise.needs_serde()) {
        let message = "this needs statekit's `serde` feature; add `features = [\"serde\"]` to the dependency";
        let error = ir.serde_promise.map(|span| syn::Error::new(span, message).into_compile_error());
        let on = with_promises(true);
        let off = with_promises(false);
        quote!(#private::expand::if_serde! {{ #on } else { #error #off }})
    } else {
        with_promises(false)
    });

    let real = as_real(ir);
    out.hidden.extend(quote! {
        #[inline(always)]
        pub fn __table #generics (_: &#object) -> &'static #real::#table #bounds {
            #private::inherit::Table::IT
        }
    });
}

/// Through this, subclasses and parts name the context.
fn context_alias(ir: &Ir, out: &mut Output) {
    let (Some(context), Some(written)) = (&ir.shape.context, &ir.context) else { return };
    let (ty, lifetimes) = named_lifetimes(written, "cx");
    let lifetimes: Vec<_> = lifetimes.into_iter().map(Param::Lifetime).collect();
    let generics = declare(lifetimes.iter().chain(context.params.iter().map(|&param| &ir.header.params[param])));
    out.hidden.extend(quote!(pub type __Context #generics = #ty;));
}

/// Makes this class's struct a kind of its parent.
fn join_parent(ir: &Ir, parent: Level, out: &mut Output) {
    let (inherited, own) = ir.header.params.split_at(ir.shape.classes[parent].params);
    let (about_parent, about_own): (Vec<_>, Vec<_>) = outside_predicates(ir, &ir.header.predicates)
        .into_iter()
        .partition(|it| inherited.iter().any(|param| it.mentions(&param.name())));
    let generics = declare(own.iter().chain(&ir.header.kind));
    let bounds = ir.where_clause(about_own, ir.header.kind.as_ref());
    let level = ir.level(parent);
    let name = real_type_name(parent);
    let parent_generics = declare(inherited);
    let real = if ir.is_open() { real_layout(ir) } else { Flat::of(ir).ty };
    let subclass = &ir.header.levels[parent.0 + 1];
    out.impls.extend(quote! {
        impl #generics #level::__Kind for #subclass #bounds {
            type #name #parent_generics = #real where #(#about_parent,)*;
        }
    });
}

fn be_real(ir: &Ir, level: Level, out: &mut Output) {
    let path = ir.level(level);
    let arguments = level_arguments(ir, level, true);
    let table = table_type_name(level);
    let ids = ir.ids();
    let generics = declare(&ir.header.params);
    let flat = Flat::of(ir).ty;
    let bounds = ir.where_clause(outside_predicates(ir, &ir.header.predicates), None);
    let object = ir.header.exactly(ir.header.object()).into_token_stream();
    let methods = (level == Level(0)).then(|| hooks::resolved(ir, &object, &ir.names[0].context));
    let casts = (level == Level(0)).then(|| casts(ir, &object));
    let contents = (level == Level(0) && ir.shape.promises_serde()).then(|| contents(ir, &object));
    out.impls.extend(quote! {
        impl #generics #path::__Real #arguments for #flat #bounds {
            type #table = #ids;
            #methods
            #casts
            #contents
        }
    });
}

fn class_trait_signature(object: &TokenStream) -> TokenStream {
    quote!(fn class_trait(level: ::core::primitive::usize) -> &'static dyn ::core::any::Any where #object: 'static)
}

/// The runtime's `Cast` from an object of exactly this class to each class trait in its chain.
fn casts(ir: &Ir, object: &TokenStream) -> TokenStream {
    let private = ir.private();
    let signature = class_trait_signature(object);
    let levels = ir.shape.classes.ids();
    let traits = levels.clone().map(|level| class_trait::path(ir, level));
    quote! {
        #[inline]
        #signature {
            match level {
                #(#levels => &const {
                    #private::object::Cast::<dyn #traits> {
                        shared: |any| ::core::option::Option::Some(any.downcast_ref::<#object>()?),
                        exclusive: |any| ::core::option::Option::Some(any.downcast_mut::<#object>()?),
                    }
                },)*
                _ => &(),
            }
        }
    }
}

/// What a save keeps of the object. The probe finds that only for an object of one class.
fn contents(ir: &Ir, object: &TokenStream) -> TokenStream {
    let public = ir.public();
    let private = ir.private();
    quote!(#private::expand::if_save! {
        #[inline]
        fn contents<'__a>(this: &'__a #object) -> &'__a dyn #public::save::Contents {
            #private::probe::Probe::<#object>::contents(this)
        }
        #[inline]
        fn contents_mut<'__a>(this: &'__a mut #object) -> &'__a mut dyn #public::save::Contents {
            #private::probe::Probe::<#object>::contents_mut(this)
        }
    })
}
