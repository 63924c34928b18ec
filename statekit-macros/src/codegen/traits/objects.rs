//! What a `dyn` class trait has beyond the class's own functions.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::hidden::Hidden;
use crate::codegen::common::{class_trait, context_parameter, variant_name};
use crate::lower::Ir;
use crate::shape::{Level, Openness, Promise};
use crate::syntax::{Param, declare, named_lifetimes};

pub fn root_methods(ir: &Ir, hidden: &mut Hidden) {
    let private = ir.private();
    let object = quote!(#private::object);
    let context = &ir.names[0].context;
    let methods = [
        (quote!(fn __statekit_class(&self) -> &'static ::core::primitive::str), quote!(#object::class_name::<Self>())),
        (
            quote!(fn __statekit_is(&self, _family: ::core::primitive::u16) -> ::core::primitive::bool),
            quote!(#object::is_in(self, _family)),
        ),
        (quote!(fn __statekit_stop(&mut self, _cx: &mut #context)), quote!(#private::engine::stop(self, _cx))),
        (quote!(fn __statekit_any(&self) -> &dyn #object::AnyObject where Self: 'static), quote!(self)),
        (quote!(fn __statekit_any_mut(&mut self) -> &mut dyn #object::AnyObject where Self: 'static), quote!(self)),
    ];
    for (signature, body) in &methods {
        hidden.add(ir, signature, body);
    }
}

fn goto_name(ir: &Ir) -> Ident {
    format_ident!("__statekit_goto{}", ir.shape.level().0)
}

/// A trait that cannot name its class takes only ids.
pub fn goto_method(ir: &Ir, hidden: &mut Hidden) {
    let private = ir.private();
    let (target, body) = match class_trait::known_class(ir) {
        Some(known) => {
            let variants = ir.data_states().map(variant_name);
            let supply = quote! {
                |datum, to, supplies| match datum {
                    #(__statekit::__Datum::#variants(data) => #private::object::supply::<Self, _>(data, to, supplies),)*
                    _ => {}
                }
            };
            let body = quote!(#private::object::goto_relayed(self, _target, #supply, _cx));
            (quote!(#private::object::Relayed<#known>), body)
        }
        None => {
            let ids = ir.ids();
            (quote!(#ids), quote!(#private::engine::goto(self, _target, _cx)))
        }
    };
    let name = goto_name(ir);
    let context = &ir.names[0].context;
    hidden.add(ir, &quote!(#[track_caller] fn #name(&mut self, _target: #target, _cx: &mut #context)), &body);
}

pub fn for_dyn(ir: &Ir) -> TokenStream {
    let public = ir.public();
    let private = ir.private();
    let level = ir.shape.level();
    let generics = declare(class_trait::params(ir, level));
    let predicates = class_trait::predicates(ir);
    let bounds = quote!(where #(#predicates,)*);
    let objects = class_trait::dyn_types(ir);
    let plain = &objects[0];
    let methods = inherent_methods(ir);
    // Each copy takes time to check, so only a chain that is meant for threads gets those for `Send`.
    let objects = &objects[..if ir.shape.promises.contains(&Promise::Send) { objects.len() } else { 1 }];
    let root = class_trait::path(ir, Level(0));
    let any = quote!(dyn #private::object::AnyObject);
    let cast = quote!(#private::object::Cast::<Self>::of(object, #level)?);
    let (context, lifetimes) = named_lifetimes(&ir.names[0].context, "cx");
    let lifetimes: Vec<_> = lifetimes.into_iter().map(Param::Lifetime).collect();
    let with_context = declare(lifetimes.iter().chain(class_trait::params(ir, level)));
    quote! {
        #(impl #generics #objects + '_ #bounds { #methods })*

        #private::expand::if_host! { impl #with_context #public::host::TakesContext<#context> for #plain #bounds {} }

        impl #generics #public::bounds::Object for #plain #bounds Self: 'static {
            fn __includes(_: ::core::any::TypeId, traits: #private::object::ClassTraits) -> ::core::primitive::bool {
                traits(#level).is::<#private::object::Cast<Self>>()
            }
            #[inline]
            fn __erased(this: &mut Self) -> &mut #any { <Self as #root>::__statekit_any_mut(this) }
            #[inline]
            fn __cast(object: &#any) -> ::core::option::Option<&Self> { (#cast.shared)(object) }
            #[inline]
            fn __cast_mut(object: &mut #any) -> ::core::option::Option<&mut Self> { (#cast.exclusive)(object) }
        }
    }
}

/// They are no methods of the trait, since some are generic. A public function of the class keeps its name.
fn inherent_methods(ir: &Ir) -> TokenStream {
    let public = ir.public();
    let private = ir.private();
    let ids = ir.ids();
    let (cx, pass) = context_parameter(ir);
    let goto = goto_name(ir);
    let (target, relayed) = match class_trait::known_class(ir) {
        Some(known) => (quote!(impl #public::Target<#known>), quote!(#private::object::Relayed::new(target))),
        None => (quote!(#ids), quote!(target)),
    };
    let root = class_trait::path(ir, Level(0));
    let root = quote!(<Self as #root>);
    let object = quote!(#public::bounds::Object);
    let methods = [
        (
            "class_name",
            quote! {
                /// The name of the object's real class.
                pub fn class_name(&self) -> &'static ::core::primitive::str { #root::__statekit_class(self) }
            },
        ),
        (
            "is",
            quote! {
                /// Whether the current state, or that of a live region, is this one or extends it.
                pub fn is<__S: #public::StateType>(&self) -> ::core::primitive::bool
                where
                    #ids: #public::bounds::Includes<__S::Ids>,
                {
                    #root::__statekit_is(self, __S::__KEY)
                }
            },
        ),
        (
            "goto",
            quote! {
                /// Moves the object at once to a state that this class declares or inherits.
                #[track_caller]
                pub fn goto(&mut self, target: #target, #cx) { self.#goto(#relayed, #pass) }
            },
        ),
        (
            "stop",
            quote! {
                /// Runs the exit hooks of all that is live or paused. Call it once, as a started object leaves the game.
                pub fn stop(&mut self, #cx) { #root::__statekit_stop(self, #pass) }
            },
        ),
        (
            "downcast_ref",
            quote! {
                /// The object as the `dyn` trait of a subclass, or as its real class. `None` if it is not that.
                pub fn downcast_ref<__T: #object + ?::core::marker::Sized>(&self) -> ::core::option::Option<&__T>
                where
                    Self: 'static,
                {
                    __T::__cast(#root::__statekit_any(self))
                }
            },
        ),
        (
            "downcast_mut",
            quote! {
                /// Like `downcast_ref`, but mutable.
                pub fn downcast_mut<__T: #object + ?::core::marker::Sized>(&mut self) -> ::core::option::Option<&mut __T>
                where
                    Self: 'static,
                {
                    __T::__cast_mut(#root::__statekit_any_mut(self))
                }
            },
        ),
    ];
    let is_taken =
        |name: &str| ir.shape.functions.values().any(|it| it.name == name && it.openness == Openness::Public);
    methods.into_iter().filter(|(name, _)| !is_taken(name)).map(|(_, method)| method).collect()
}
