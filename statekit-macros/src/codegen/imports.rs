//! Brings into scope what handlers may use without an import, and gives editors names to follow.

use quote::quote;

use super::common::{Output, View, quiet_import};
use crate::lower::Ir;
use crate::shape::{FunctionId, Openness, Role};
use crate::tokens::ident;

pub fn generate(ir: &Ir, out: &mut Output) {
    let public = ir.public();
    let quiet = quiet_import();
    if ir.is_open() {
        out.module.extend(quote!(#quiet use #public::StateId as _;));
    }
    if ir.shape.level().0 > 1 {
        out.module.extend(quote!(#quiet use self::__statekit::__traits::*;));
    }
    for (key, state) in ir.shape.states.iter().filter(|(_, state)| state.class < ir.shape.level()) {
        if !ir.items.iter().any(|item| item.names.contains(&state.name)) {
            let level = ir.level(state.class);
            let name = ir.variant(key);
            out.module.extend(quote!(#quiet #[doc(inline)] pub use self::#level::__states::#name;));
        }
    }

    // These give an editor something to resolve where a state or a function is named in an attribute or a block's head.
    let mentions = &ir.mentions;
    out.impls.extend(quote!(#(use self::#mentions as _;)*));
    let ignored = ir.ignored.iter().filter(|(function, _)| is_nameable(ir, *function));
    let ignored: Vec<_> = ignored.map(|&(function, span)| ident(&ir.shape.functions[function].name, span)).collect();
    if !ignored.is_empty() {
        let View { generics, object, bounds, .. } = View::of(ir);
        out.impls.extend(quote!(fn __ignored #generics (_: &#object) #bounds { #(let _ = <#object>::#ignored;)* }));
    }
}

/// Whether the function's method can be named here with no generic arguments.
fn is_nameable(ir: &Ir, function: FunctionId) -> bool {
    let declared = &ir.shape.functions[function];
    let is_generic = declared.signature.generics > 0 || declared.signature.takes_impl_trait;
    declared.role == Role::Method
        && !is_generic
        && (declared.class == ir.shape.level() || declared.openness == Openness::Public)
}
