//! The class trait, such as `MonsterClass`, and the traits that hold a subclass's other methods.

use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

use super::dispatch::{Method, context_parameter, methods};
use super::signature::{arguments, method, names, outside_impl, turbofish};
use super::{Output, no_clippy};
use crate::lists::Listed;
use crate::model::Class;
use crate::paths::{apply, declare};
use crate::syntax::{Function, Tokens};
use crate::tokens::{contains, mentions, reread, stream, text};

fn is_in_class_trait(class: &Class, function: &Function) -> bool {
    function.visibility.len() == 1 && !class.header.kind.as_ref().is_some_and(|kind| names(function, &kind.name))
}

/// Notes which generic parameters the class trait takes: its parent's, and those that its signatures name.
pub fn mark_params(class: &mut Class) {
    let shape = &class.shape;
    let mut inherited = shape.context.as_ref().map(|context| context.params.clone()).unwrap_or_default();
    for class in &shape.classes {
        inherited.extend_from_slice(&class.trait_params);
    }
    let functions = class.own.declarations.iter().map(|&(_, place)| &class.own.handlers[place].syntax);
    let functions = functions.filter_list(|function| is_in_class_trait(class, function));
    let is_used = |&param: &usize| {
        inherited.contains(&param) || functions.iter().any(|it| names(it, &class.header.params[param].name))
    };
    let (params, depth) = ((0..class.header.params.len()).filter_list(is_used), shape.depth());
    class.shape.classes[depth].trait_params = params;
}

/// A subclass's traits for methods that cannot be in its class trait: one for each visibility.
pub fn other_traits(class: &Class) -> Vec<(Ident, Tokens)> {
    let mut traits: Vec<(Ident, Tokens)> = Vec::new();
    let declarations =
        class.own.declarations.iter().filter(|(function, _)| class.parent.is_some() && class.is_method(*function));
    for function in declarations.map(|&(_, place)| &class.own.handlers[place].syntax) {
        let visibility = &function.visibility;
        if !is_in_class_trait(class, function) && traits.iter().all(|(_, other)| text(other) != text(visibility)) {
            let hidden = format_ident!("__{}Methods{}", class.header.name.text, traits.len());
            traits.push((if visibility.len() == 1 { class.named("Methods") } else { hidden }, visibility.clone()));
        }
    }
    traits
}

pub fn generate(class: &Class, out: &mut Output) {
    if !class.is_in_chain() {
        return;
    }
    let (shared, others) = methods(class).into_iter().parted(|it| is_in_class_trait(class, &it.first.syntax));
    class_trait(class, &shared, out);

    let (generics, arguments, object) = (declare(class.all_params()), apply(class.all_params(), None), class.object());
    let (bounds, clippy) = (class.where_clause(&class.header.predicates), no_clippy());
    let trait_bounds = outside_impl(class, &reread(bounds.clone()));
    let docs =
        format!("The functions that `{}` introduces and that are not in its class trait.", class.header.name.text);
    for (name, visibility) in other_traits(class) {
        let methods = others.iter().filter_list(|it| text(&it.first.syntax.visibility) == text(&visibility));
        let (mut declared, mut defined) = (TokenStream::new(), TokenStream::new());
        for it in methods {
            let (interface, signature) = (&it.interface, method(it.first, &|tokens| outside_impl(class, tokens)));
            declared.extend(code!(#interface #signature;));
            defined.extend(definition(it));
        }
        out.module.extend(code! {
            #[doc = #docs]
            #clippy
            #[allow(async_fn_in_trait)]
            #visibility trait #name #generics #trait_bounds { #declared }

            impl #generics #name #arguments for #object #bounds { #defined }
        });
    }
}

/// A method in the impl of a trait, where only the lints among its attributes have a place.
fn definition(method: &Method) -> TokenStream {
    let lints = method.first.syntax.attributes.iter().filter(|it| it.is_lint()).map_list(super::signature::relaxed);
    let definition = method.definition(&[]);
    code!(#lints #definition)
}

fn class_trait(class: &Class, methods: &[Method], out: &mut Output) {
    let (name, public, depth) = (class.named("Class"), class.public(), class.shape.depth());
    let params =
        |level: usize| class.shape.classes[level].trait_params.iter().map(|&param| &class.header.params[param]);
    let is_absent = |name: &str| params(depth).all(|param| param.name != name);
    let predicates = class.header.predicates.iter().filter(|predicate| {
        !mentions(predicate, "Self")
            && !class.all_params().any(|it| is_absent(&it.name) && mentions(predicate, &it.name))
    });
    let (generics, own_arguments, predicates) = (declare(params(depth)), apply(params(depth), None), predicates.list());
    let parent = depth.checked_sub(1).map(|parent| (class.level(parent), apply(params(parent), None)));
    let supertrait = parent.map(|(level, arguments)| code!(: #level::__Class #arguments));

    let mut declared = methods.iter().map(|it| declaration(class, it)).joined();
    let mut defined = methods.iter().map(|it| if depth == 0 { forward(it) } else { definition(it) }).joined();
    if depth == 0 {
        let (cx, _) = context_parameter(class);
        let pass = cx.as_ref().map(|_| code!(cx));
        declared.extend(code! {
            /// Runs the entry hooks of the current state. Call it once, when a new object joins the game.
            fn start(&mut self, #cx);
            /// Takes at most one automatic transition, then runs the `update` hook, then state code.
            fn update(&mut self, dt: ::core::primitive::f32, #cx);
            /// The name of the current state.
            fn state_name(&self) -> &'static ::core::primitive::str;
        });
        defined.extend(code! {
            fn start(&mut self, #cx) { Self::start(self, #pass) }
            fn update(&mut self, dt: ::core::primitive::f32, #cx) { Self::update(self, dt, #pass) }
            fn state_name(&self) -> &'static ::core::primitive::str { #public::Stateful::state(self).name() }
        });
    }

    let docs = format!(
        "The public functions that `{}` introduces, for it and all its subclasses. It can be `dyn`.",
        class.header.name.text
    );
    let (clippy, all_generics, object) = (no_clippy(), declare(class.all_params()), class.object());
    let bounds = class.where_clause(&class.header.predicates);
    out.module.extend(code! {
        #[doc = #docs]
        #clippy
        #[allow(dead_code, unreachable_pub, async_fn_in_trait)]
        pub trait #name #generics #supertrait where #(#predicates,)* { #declared }
    });
    // A subclass's may hold the user's own bodies, whose warnings must show.
    let place = if depth == 0 { &mut out.impls } else { &mut out.module };
    place.extend(code!(impl #all_generics #name #own_arguments for #object #bounds { #defined }));
}

fn declaration(class: &Class, declared: &Method) -> TokenStream {
    let (syntax, public) = (&declared.first.syntax, class.public());
    let is_generic = syntax.generics.iter().any(|param| !param.is_lifetime())
        || syntax.types().iter().any(|ty| contains(ty, &|token| token.is("impl")))
        || syntax.qualifiers.iter().any(|qualifier| qualifier.is("async"));
    let bound = match (names(syntax, "Self"), is_generic) {
        (true, _) => Some(code!(Self: #public::Stateful)),
        (false, true) => Some(code!(Self: ::core::marker::Sized)),
        (false, false) => None,
    };
    let joint = bound.as_ref().and(match syntax.where_clause.last() {
        None => Some(code!(where)),
        Some(last) => (!last.is_punct(',') && !last.is("where")).then(|| code!(,)),
    });
    let interface = if class.parent.is_some() {
        declared.interface.clone()
    } else {
        // The docs are on the inherent method; a copy would run their examples twice.
        let docs = format!("Calls the method `{}::{}`.", class.header.name.text, syntax.name.text);
        let kept = ["must_use", "deprecated"]
            .into_iter()
            .filter_map(|name| Some(stream(&syntax.attribute(name)?.written)))
            .list();
        code!(#[doc = #docs] #[allow(non_snake_case, private_interfaces)] #kept)
    };
    let signature = method(declared.first, &stream);
    // Through `dyn`, the caller is passed on only if the declaration asks for it.
    let track_caller = syntax.attribute("track_caller").map(|attribute| stream(&attribute.written));
    code!(#interface #track_caller #signature #joint #bound;)
}

fn forward(declared: &Method) -> TokenStream {
    let (syntax, signature) = (&declared.first.syntax, method(declared.first, &stream));
    let (name, turbofish, arguments) =
        (crate::tokens::ident(&syntax.name.text, proc_macro2::Span::call_site()), turbofish(syntax), arguments(syntax));
    let wait = syntax.qualifiers.iter().any(|qualifier| qualifier.is("async")).then(|| code!(.await));
    let track_caller = syntax.attribute("track_caller").map(|attribute| stream(&attribute.written));
    code!(#[inline] #track_caller #signature { Self::#name #turbofish (self, #(#arguments),*) #wait })
}
