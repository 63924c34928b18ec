//! The class trait, such as `MonsterClass`, and the traits that hold a subclass's other methods.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Visibility, parse_quote};

use super::common::signature::{arguments, method, turbofish};
use super::common::{Method, Output, View, context_parameter, live, methods, no_clippy, other_traits};
use crate::lower::Ir;
use crate::shape::Level;
use crate::syntax::{Attributes, Mentions, Param, apply, declare, relaxed};
use crate::tokens::ident;

pub fn generate(ir: &Ir, out: &mut Output) {
    if !ir.is_in_chain() {
        return;
    }
    let (shared, others): (Vec<_>, Vec<_>) = methods(ir).partition(|it| ir.is_in_class_trait(it.function, it.version));
    class_trait(ir, &shared, out);

    let (view, clippy) = (View::of(ir), no_clippy());
    let (View { generics, arguments, object, bounds }, trait_bounds) = (&view, view.spell(&view.bounds));
    let docs =
        format!("The functions that `{}` introduces and that are not in its class trait.", ir.shape.class().name);
    for (name, visibility) in other_traits(ir) {
        let methods = others.iter().filter(|it| it.first.syntax.visibility == *visibility);
        let (interfaces, defined) = (methods.clone().map(|it| &it.interface), methods.clone().map(definition));
        let signatures = methods.map(|it| view.spell(method(&it.version.canonical, &it.version.canonical.ident)));
        out.module.extend(quote! {
            #[doc = #docs]
            #clippy
            #[allow(async_fn_in_trait)]
            #visibility trait #name #generics #trait_bounds { #(#interfaces #signatures;)* }

            impl #generics #name #arguments for #object #bounds { #(#defined)* }
        });
    }
}

/// A method in the impl of a trait, where only the lints among its attributes have a place.
fn definition(method: &Method) -> TokenStream {
    let lints = method.first.syntax.attributes.lints().map(relaxed);
    let definition = method.definition(&Visibility::Inherited, &method.version.own.ident);
    quote!(#(#lints)* #definition)
}

fn class_trait(ir: &Ir, methods: &[Method], out: &mut Output) {
    let (name, public, level, is_root) = (ir.named("Class"), ir.public(), ir.shape.level(), ir.parent.is_none());
    let params = |level: Level| ir.shape.classes[level].trait_params.iter().map(|&param| &ir.header.params[param]);
    let absent =
        ir.header.all_params().map(Param::name).filter(|name| params(level).all(|param| param.name() != *name));
    let absent: Vec<_> = absent.chain(["Self".to_owned()]).collect();
    let predicates: Vec<_> =
        ir.header.predicates.iter().filter(|predicate| !absent.iter().any(|name| predicate.mentions(name))).collect();
    let (generics, own_arguments) = (declare(params(level)), apply(params(level), None));
    let supertrait = ir.shape.parent().map(|parent| {
        let (path, arguments) = (ir.level(parent), apply(params(parent), None));
        quote!(: #path::__Class #arguments)
    });

    let mut declared: TokenStream = methods.iter().map(|it| declaration(ir, it)).collect();
    let mut defined: TokenStream = methods.iter().map(if is_root { forward } else { definition }).collect();
    if is_root {
        let (cx, _) = context_parameter(ir);
        let pass = cx.as_ref().map(|_| quote!(cx));
        declared.extend(quote! {
            /// Runs the entry hooks of the current state. Call it once, when a new object joins the game.
            fn start(&mut self, #cx);
            /// Takes at most one automatic transition, then runs the `update` hook, state code and timer functions.
            fn update(&mut self, dt: ::core::primitive::f32, #cx);
            /// The name of the current state.
            fn state_name(&self) -> &'static ::core::primitive::str;
        });
        defined.extend(quote! {
            fn start(&mut self, #cx) { Self::start(self, #pass) }
            fn update(&mut self, dt: ::core::primitive::f32, #cx) { Self::update(self, dt, #pass) }
            fn state_name(&self) -> &'static ::core::primitive::str { #public::Stateful::state(self).name() }
        });
        let [declarations, definitions] = live::methods(ir);
        declared.extend(declarations);
        defined.extend(definitions);
    }
    out.impls.extend(live::for_dyn(ir, &params(level).collect::<Vec<_>>(), &predicates));

    let docs = format!(
        "The public functions that `{}` introduces, for it and all its subclasses. It can be `dyn`.",
        ir.shape.class().name
    );
    let (clippy, View { generics: all_generics, object, bounds, .. }) = (no_clippy(), View::of(ir));
    out.module.extend(quote! {
        #[doc = #docs]
        #clippy
        #[allow(dead_code, unreachable_pub, async_fn_in_trait)]
        pub trait #name #generics #supertrait where #(#predicates,)* { #declared }
    });
    // A subclass's may hold the user's own bodies, whose warnings must show.
    let place = if is_root { &mut out.impls } else { &mut out.module };
    place.extend(quote!(impl #all_generics #name #own_arguments for #object #bounds { #defined }));
}

fn declaration(ir: &Ir, declared: &Method) -> TokenStream {
    let (syntax, public, mut signature) = (&declared.first.syntax, ir.public(), declared.version.canonical.clone());
    let is_generic = ir.shape.functions[declared.function].signature.generics > 0
        || signature.mentions("impl")
        || signature.asyncness.is_some();
    if signature.mentions("Self") {
        signature.generics.make_where_clause().predicates.push(parse_quote!(Self: #public::Stateful));
    } else if is_generic {
        signature.generics.make_where_clause().predicates.push(parse_quote!(Self: ::core::marker::Sized));
    }
    let interface = if ir.parent.is_some() {
        declared.interface.clone()
    } else {
        // The docs are on the inherent method; a copy would run their examples twice.
        let docs = format!("Calls the method `{}::{}`.", ir.shape.class().name, syntax.name());
        let kept = ["must_use", "deprecated"].map(|name| syntax.attributes.named(name));
        quote!(#[doc = #docs] #[allow(non_snake_case, private_interfaces)] #(#kept)*)
    };
    // Through `dyn`, the caller is passed on only if the declaration asks for it.
    let (track_caller, signature) = (syntax.attributes.named("track_caller"), method(&signature, &signature.ident));
    quote!(#interface #track_caller #signature;)
}

fn forward(declared: &Method) -> TokenStream {
    let (syntax, canonical) = (&declared.first.syntax, &declared.version.canonical);
    let (signature, name) = (method(canonical, &canonical.ident), ident(&syntax.name(), Span::call_site()));
    let (turbofish, arguments, wait) =
        (turbofish(canonical), arguments(canonical), canonical.asyncness.map(|_| quote!(.await)));
    let track_caller = syntax.attributes.named("track_caller");
    quote!(#[inline] #track_caller #signature { Self::#name #turbofish (self, #(#arguments),*) #wait })
}
