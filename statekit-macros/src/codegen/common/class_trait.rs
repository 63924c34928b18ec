//! The generics of a class trait.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Type, WherePredicate};

use crate::lower::Ir;
use crate::shape::Level;
use crate::syntax::{Mentions, Param, apply};

/// The parameters that the trait of this class, or of a parent, takes.
pub fn params(ir: &Ir, level: Level) -> impl Iterator<Item = &Param> {
    ir.shape.classes[level].trait_params.iter().map(|&param| &ir.header.params[param])
}

/// The trait with its arguments.
pub fn path(ir: &Ir, level: Level) -> TokenStream {
    let arguments = apply(params(ir, level), None);
    if level == ir.shape.level() {
        let name = ir.named("Class");
        return quote!(#name #arguments);
    }
    let module = ir.level(level);
    quote!(#module::__Class #arguments)
}

/// Those of the class that its trait can spell.
pub fn predicates(ir: &Ir) -> impl Iterator<Item = &WherePredicate> {
    let is_absent = |name: &String| params(ir, ir.shape.level()).all(|param| param.name() != *name);
    let absent: Vec<_> = ir.header.all_params().map(Param::name).filter(is_absent).chain(["Self".to_owned()]).collect();
    ir.header.predicates.iter().filter(move |predicate| !absent.iter().any(|name| predicate.mentions(name)))
}

/// The trait's `dyn` types, without a lifetime. The plain one is first.
pub fn dyn_types(ir: &Ir) -> [TokenStream; 3] {
    let path = path(ir, ir.shape.level());
    let send = quote!(::core::marker::Send);
    [quote!(dyn #path), quote!(dyn #path + #send), quote!(dyn #path + #send + ::core::marker::Sync)]
}

/// The type of an object of exactly this class. `None` if the trait lacks one of its parameters, and so cannot name it.
pub fn known_class(ir: &Ir) -> Option<Type> {
    let has_all = params(ir, ir.shape.level()).count() == ir.header.params.len();
    has_all.then(|| ir.header.exactly(ir.header.object()))
}
