//! A subclass may bring an inherited function to do nothing, without being able to name its result.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;

use crate::analyze::HandlerId;
use crate::codegen::common::{Output, View, empty};
use crate::lower::Ir;
use crate::shape::FunctionId;
use crate::syntax::result_of;

fn constant(function: FunctionId) -> Ident {
    format_ident!("__HAS_DEFAULT_{}", function.0)
}

/// The version that does nothing, in the introducing class. That also exports whether the result has a `Default`.
pub fn empty_version(ir: &Ir, function: FunctionId, first: HandlerId, out: &mut Output) -> TokenStream {
    let private = ir.private();
    let name = &ir.shape.functions[function].name;
    let result = result_of(&ir.versions[first].canonical).filter(|_| ir.handlers[first].syntax.result().is_some());
    let Some(result) = result.filter(|_| !ir.is_ever_empty(function)) else { return empty(ir, first) };
    let is_never = matches!(result, Type::Never(_));
    let ty = if is_never { quote!(#private::inherit::Never) } else { View::of(ir).spell(result) };
    let probe = quote!(#private::probe::Probe::<#ty>);
    let refuse = quote!(#private::inherit::no_empty_version(#name));
    if ir.shape.functions[function].probed {
        let constant = constant(function);
        out.hidden.extend(quote!(pub const #constant: ::core::primitive::bool = #probe::HAS_DEFAULT;));
    }
    if is_never { refuse } else { quote!(::core::option::Option::unwrap_or_else(#probe::make(), || #refuse)) }
}

/// Asks that of each inherited function that can do nothing in this class.
pub fn demand(ir: &Ir, out: &mut Output) {
    let inherited =
        ir.shape.functions.iter().filter(|(_, declared)| declared.probed && declared.class != ir.shape.level());
    for (function, declared) in inherited.filter(|(function, _)| ir.is_ever_empty(*function)) {
        let ignored = ir.ignored.iter().find(|(ignored, _)| *ignored == function).map(|(_, span)| *span);
        let lacks = |key| !ir.shape.states[key].is_abstract && ir.lookup.first(&ir.shape, key, function).is_none();
        let lacking = || ir.states.iter().find(|(key, _)| lacks(**key)).map(|(_, state)| state.name.span());
        let Some(span) = ignored.or_else(lacking) else { continue };
        let result = declared.signature.result.as_deref().unwrap_or_default().replace('{', "{{").replace('}', "}}");
        let message =
            format!("`{}` returns `{result}`, which has no `Default`; give this state a version of it", declared.name);
        let level = ir.level(declared.class);
        let constant = constant(function);
        out.impls.extend(quote_spanned!(span=> const _: () = ::core::assert!(#level::#constant, #message);));
    }
}
