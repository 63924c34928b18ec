//! How an open class finds its real class.
//!
//! `MonsterKind` has one associated type: the real class's flat enum. That type implements a trait `__Real` of each
//! open class in its chain, which says all that the class may assume of it.

use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

use super::data::Flat;
use super::{Output, engine, no_lints};
use crate::lists::Listed;
use crate::model::Class;
use crate::paths::{apply, declare};
use crate::syntax::{GenericParam, Tokens};
use crate::tokens::{mentions, reread, stream, with_unit_for};

pub fn generate(class: &Class, out: &mut Output) {
    if class.is_open() {
        kind_trait(class, out);
        real_trait(class, out);
    }
    if let Some(parent) = class.shape.depth().checked_sub(1) {
        join_parent(class, parent, out);
    }
    for level in open_levels(class) {
        be_real(class, level, out);
    }
}

pub fn open_levels(class: &Class) -> std::ops::Range<usize> {
    0..class.shape.depth() + usize::from(class.is_open())
}

fn real_type_name(level: usize) -> Ident {
    format_ident!("__Real{level}")
}

pub fn table_type_name(level: usize) -> Ident {
    format_ident!("__Table{level}")
}

fn params_of(class: &Class, level: usize) -> &[GenericParam] {
    &class.header.params[..class.shape.classes[level].params]
}

/// The generic arguments of an open class's hidden traits: its parameters, then its subclass.
pub fn arguments(class: &Class, level: usize) -> TokenStream {
    let subclass = class.header.levels.get(level + 1).or(class.header.kind.as_ref().map(|kind| &kind.argument));
    apply(params_of(class, level), subclass.map(|subclass| stream(subclass)))
}

/// The tokens for an object of exactly this class, which has `()` for its subclass.
fn exactly(class: &Class, tokens: TokenStream) -> TokenStream {
    let Some(kind) = &class.header.kind else { return tokens };
    stream(&with_unit_for(&reread(tokens), &kind.name))
}

/// The real class's flat enum, as this open class names it.
pub fn real_layout(class: &Class) -> TokenStream {
    let (kind, name) =
        (class.header.kind.iter().map_list(|kind| stream(&kind.argument)), real_type_name(class.shape.depth()));
    let (kind_trait, arguments) = (class.named("Kind"), apply(&class.header.params, None));
    code!(<#kind as #kind_trait>::#name #arguments)
}

pub fn as_real(class: &Class) -> TokenStream {
    let (layout, arguments) = (real_layout(class), arguments(class, class.shape.depth()));
    code!(<#layout as __statekit::__Real #arguments>)
}

/// The class's predicates that say nothing of its subclass.
fn predicates(class: &Class) -> Vec<Tokens> {
    let kind = class.header.kind.as_ref();
    class
        .header
        .predicates
        .iter()
        .filter(move |it| !mentions(it, "Self") && !kind.is_some_and(|kind| mentions(it, &kind.name)))
        .cloned()
        .list()
}

pub fn bounds(class: &Class) -> TokenStream {
    class.where_clause(&predicates(class))
}

fn kind_trait(class: &Class, out: &mut Output) {
    let (name, real, quiet) = (class.named("Kind"), real_type_name(class.shape.depth()), no_lints());
    let (generics, arguments) = (declare(&class.header.params), apply(&class.header.params, Some(code!(Self))));
    let predicates = predicates(class);
    // Unlike the other promises, these are of no use unless they hold for the whole object.
    let markers = class.shape.promises.iter().filter(|promise| matches!(promise.as_str(), "Send" | "Sync"));
    let markers = markers.map(|promise| format_ident!("{promise}")).map(|marker| code!(::core::marker::#marker));
    let (supertraits, flat) =
        (class.header.kind_bounds.iter().map(|it| stream(it)).chain(markers).list(), Flat::of(class).ty);
    let class_name = &class.header.name.text;
    let docs = format!(
        "A subclass of `{class_name}`, or `()` for an object of `{class_name}` itself. Only `#[statekit::states]` \
         implements it."
    );
    out.module.extend(code! {
        #[doc = #docs]
        #quiet
        pub trait #name: ::core::marker::Sized #(+ #supertraits)* {
            #[doc(hidden)]
            type #real #generics: __statekit::__Real #arguments where #(#predicates,)*;
        }
    });
    out.impls.extend(code!(impl #name for () { type #real #generics = #flat where #(#predicates,)*; }));
}

fn real_trait(class: &Class, out: &mut Output) {
    let (depth, private, ids, object) = (class.shape.depth(), class.private(), class.ids(), class.object());
    let (generics, own_arguments, bounds) = (declare(class.all_params()), arguments(class, depth), bounds(class));
    let (parent, methods) = match depth.checked_sub(1) {
        Some(parent) => {
            let (level, arguments) = (class.level(parent), arguments(class, parent));
            (code!(#level::__Real #arguments), TokenStream::new())
        }
        None => {
            let methods = engine::methods(class, [&object, &class.context_type()], &|_, _| Some(TokenStream::new()));
            (code!(#private::Virtual + #private::Initial), methods)
        }
    };
    let data = class.own.states.iter().filter(|state| class.shape.states[state.key].data.is_some());
    let data = data.map_list(|state| class.state_type(state.key));
    let table = table_type_name(depth);
    let with_promises = |has_serde: bool| {
        let promises = class
            .shape
            .promises
            .iter()
            .filter_map(|promise| match promise.as_str() {
                "Debug" => Some(code!(#private::DebugData)),
                "Clone" => Some(code!(::core::clone::Clone)),
                "PartialEq" => Some(code!(::core::cmp::PartialEq)),
                "Eq" => Some(code!(::core::cmp::Eq)),
                "Send" => Some(code!(::core::marker::Send)),
                "Sync" => Some(code!(::core::marker::Sync)),
                "Serialize" => has_serde.then(|| code!(#private::SaveData)),
                _ => has_serde.then(|| code!(for<'__de> #private::LoadData<'__de>)),
            })
            .list();
        code! {
            pub trait __Real #generics:
                #parent + #private::Layout<Id: #private::Includes<#ids>> #(+ #private::Holds<#data>)* #(+ #promises)*
            #bounds
            {
                type #table: __Functions #own_arguments;
                #methods
            }
        }
    };
    out.hidden.extend(match class.own.serde_promise {
        None if !class.shape.promises.iter().any(|promise| promise.ends_with("erialize")) => with_promises(false),
        promise => {
            let message = "this needs statekit's `serde` feature; add `features = [\"serde\"]` to the dependency";
            let error = promise.map(|span| syn::Error::new(span, message).into_compile_error());
            let (on, off) = (with_promises(true), with_promises(false));
            code!(#private::if_serde! {{ #on } else { #error #off }})
        }
    });

    let (real, table_trait) = (as_real(class), code!(#private::Table));
    out.hidden.extend(code! {
        #[inline(always)]
        pub fn __table #generics (_: &#object) -> &'static #real::#table #bounds {
            #table_trait::IT
        }
    });
    if let (Some(context), Some(_)) = (&class.shape.context, &class.context) {
        let (ty, lifetimes) = class.named_context();
        let generics = declare(lifetimes.iter().chain(context.params.iter().map(|&param| &class.header.params[param])));
        out.hidden.extend(code!(pub type __Context #generics = #ty;));
    }
}

/// Makes this class's struct a kind of its parent.
fn join_parent(class: &Class, parent: usize, out: &mut Output) {
    let (inherited, own) = class.header.params.split_at(params_of(class, parent).len());
    let (about_parent, about_own) =
        predicates(class).into_iter().parted(|it| inherited.iter().any(|param| mentions(it, &param.name)));
    let (generics, bounds) = (declare(own.iter().chain(&class.header.kind)), class.where_clause(&about_own));
    let (level, name, parent_generics) = (class.level(parent), real_type_name(parent), declare(inherited));
    let real = if class.is_open() { real_layout(class) } else { Flat::of(class).ty };
    let (subclass, about_parent) = (stream(&class.header.levels[parent + 1]), &about_parent);
    out.impls.extend(code! {
        impl #generics #level::__Kind for #subclass #bounds {
            type #name #parent_generics = #real where #(#about_parent,)*;
        }
    });
}

fn be_real(class: &Class, level: usize, out: &mut Output) {
    let (path, arguments, table) =
        (class.level(level), exactly(class, arguments(class, level)), table_type_name(level));
    let (generics, flat, predicates) = (declare(&class.header.params), Flat::of(class).ty, predicates(class));
    let ids = class.ids();
    let methods =
        (level == 0).then(|| engine::resolved(class, [&exactly(class, class.object()), &class.context_type()]));
    out.impls.extend(code! {
        impl #generics #path::__Real #arguments for #flat where #(#predicates,)* {
            type #table = #ids;
            #methods
        }
    });
}
