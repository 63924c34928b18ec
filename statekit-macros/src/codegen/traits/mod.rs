//! The class trait, such as `MonsterClass`, and the traits that hold a subclass's other methods.

mod hidden;
mod live;
mod objects;
mod saved;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Visibility, parse_quote};

use self::hidden::Hidden;
use super::common::signature::{arguments, method, turbofish};
use super::common::{Method, Output, View, class_trait, context_parameter, methods, no_clippy, other_traits};
use crate::lower::Ir;
use crate::syntax::{Attributes, Mentions, declare, relaxed};
use crate::tokens::ident;

pub fn generate(ir: &Ir, out: &mut Output) {
    if !ir.is_in_chain() {
        return;
    }
    let (shared, others): (Vec<_>, Vec<_>) = methods(ir).partition(|it| ir.is_in_class_trait(it.function, it.version));
    own_trait(ir, &shared, out);

    let view = View::of(ir);
    let clippy = no_clippy();
    let View { generics, arguments, object, bounds } = &view;
    let trait_bounds = view.spell(&view.bounds);
    let docs =
        format!("The functions that `{}` introduces and that are not in its class trait.", ir.shape.class().name);
    for (name, visibility) in other_traits(ir) {
        let methods = others.iter().filter(|it| it.first.syntax.visibility == *visibility);
        let interfaces = methods.clone().map(|it| &it.interface);
        let defined = methods.clone().map(definition);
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

fn own_trait(ir: &Ir, methods: &[Method], out: &mut Output) {
    let is_root = ir.parent.is_none();
    let mut declared: TokenStream = methods.iter().map(|it| declaration(ir, it)).collect();
    let mut defined: TokenStream = methods.iter().map(if is_root { forward } else { definition }).collect();
    let mut hidden = Hidden::default();
    if is_root {
        let [declarations, definitions] = root_methods(ir);
        declared.extend(declarations);
        defined.extend(definitions);
        objects::root_methods(ir, &mut hidden);
        live::root_methods(ir, &mut hidden);
        saved::root_methods(ir, &mut hidden);
    }
    objects::goto_method(ir, &mut hidden);
    out.impls.extend([objects::for_dyn(ir), live::for_dyn(ir)]);
    out.impls.extend(saved::for_dyn(ir));

    let Hidden { declared: hidden_declared, defined: hidden_defined } = hidden;
    let name = ir.named("Class");
    let generics = declare(class_trait::params(ir, ir.shape.level()));
    let parent = ir.shape.parent().map(|parent| class_trait::path(ir, parent));
    let supertraits = parent.into_iter().chain(ir.is_static().then(|| quote!('static)));
    let predicates = class_trait::predicates(ir);
    let clippy = no_clippy();
    let docs = format!(
        "The public functions that `{}` introduces, for it and all its subclasses. It can be `dyn`.",
        ir.shape.class().name
    );
    out.module.extend(quote! {
        #[doc = #docs]
        #clippy
        #[allow(dead_code, unreachable_pub, async_fn_in_trait, unexpected_cfgs)]
        pub trait #name #generics: #(#supertraits)+* where #(#predicates,)* { #declared #hidden_declared }
    });

    let View { generics, object, bounds, .. } = View::of(ir);
    let path = class_trait::path(ir, ir.shape.level());
    // A subclass's may hold the user's own bodies, whose warnings must show.
    let place = if is_root { &mut out.impls } else { &mut out.module };
    place.extend(
        quote!(#[allow(unexpected_cfgs)] impl #generics #path for #object #bounds { #defined #hidden_defined }),
    );
}

/// Those that every class has: as declared, and as defined.
fn root_methods(ir: &Ir) -> [TokenStream; 2] {
    let public = ir.public();
    let (cx, _) = context_parameter(ir);
    let pass = cx.as_ref().map(|_| quote!(cx));
    let declared = quote! {
        /// Runs the entry hooks of the current state. Call it once, when a new object joins the game.
        fn start(&mut self, #cx);

        /// Takes at most one automatic transition, then runs the `update` hook, state code and timer functions.
        fn update(&mut self, dt: ::core::primitive::f32, #cx);

        /// The name of the current state.
        fn state_name(&self) -> &'static ::core::primitive::str;
    };
    let defined = quote! {
        fn start(&mut self, #cx) { Self::start(self, #pass) }
        fn update(&mut self, dt: ::core::primitive::f32, #cx) { Self::update(self, dt, #pass) }
        fn state_name(&self) -> &'static ::core::primitive::str { #public::Stateful::state(self).name() }
    };
    [declared, defined]
}

fn declaration(ir: &Ir, declared: &Method) -> TokenStream {
    let syntax = &declared.first.syntax;
    let public = ir.public();
    let mut signature = declared.version.canonical.clone();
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
    let track_caller = syntax.attributes.named("track_caller");
    let signature = method(&signature, &signature.ident);
    quote!(#interface #track_caller #signature;)
}

fn forward(declared: &Method) -> TokenStream {
    let syntax = &declared.first.syntax;
    let canonical = &declared.version.canonical;
    let signature = method(canonical, &canonical.ident);
    let name = ident(&syntax.name(), Span::call_site());
    let turbofish = turbofish(canonical);
    let arguments = arguments(canonical);
    let wait = canonical.asyncness.map(|_| quote!(.await));
    let track_caller = syntax.attributes.named("track_caller");
    quote!(#[inline] #track_caller #signature { Self::#name #turbofish (self, #(#arguments),*) #wait })
}
