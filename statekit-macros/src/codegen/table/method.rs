//! One function's method in a table.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Lifetime, Signature};

use crate::analyze::HandlerId;
use crate::codegen::common::signature::{arguments, borrow, turbofish, types};
use crate::codegen::common::{Call, View, level_arguments};
use crate::lower::Ir;
use crate::shape::FunctionId;
use crate::syntax::{Mentions, Param};
use crate::tokens::{ident, local, name_of};

/// It has the signature of `first`. Only the introducing class has an `otherwise`, for no block.
pub fn method(ir: &Ir, function: FunctionId, first: HandlerId, otherwise: Option<TokenStream>) -> TokenStream {
    let declared = &ir.versions[first].canonical;
    let this = local("this");
    let block = local("block");
    let private = ir.private();
    let name = ident(&name_of(&declared.ident), declared.ident.span());
    let level = ir.shape.functions[function].class;
    let entry = ir.table_entry(function, name.span());
    let path = ir.level(level);
    let level_arguments = level_arguments(ir, level, false);
    let turbofish = turbofish(declared);
    let names = arguments(declared);
    let passed = quote!(#turbofish (#private::inherit::Table::IT, #this, #block, #(#names),*));
    let inherited = quote!(<Self::__Parent as #path::__Functions #level_arguments>::#entry #passed);

    let call = Call::new(ir, function, first, quote!(#this));
    let mut arms: Vec<_> = ir.handlers_of[function].iter().map(|&id| (ir.handlers[id].block, call.to(id))).collect();
    let is_routed = entry != name;
    let last = match otherwise {
        Some(otherwise) => otherwise,
        None if is_routed => arms.pop().map(|(_, call)| call).unwrap_or_default(),
        None => inherited.clone(),
    };
    let (blocks, calls): (Vec<_>, Vec<_>) = arms.into_iter().unzip();
    let own = quote!(match #block { #(#blocks => #calls,)* _ => #last });

    let span = Span::call_site().located_at(declared.fn_token.span);
    let track_caller = ir.tracks_caller(function).then(|| quote!(#[track_caller]));
    // The block is nearly always a constant, so even an unoptimized build keeps only the call of its version.
    let attributes = quote!(#[inline(always)] #track_caller);
    let signature = signature(ir, declared, span);
    let is_own = quote! {
        Self::__IS_BASE || #block >= <Self as #private::inherit::Table>::FIRST_BLOCK && #block != #private::meta::NONE
    };
    match (level == ir.shape.level(), is_routed) {
        (false, _) => quote_spanned!(span=> #attributes fn #name #signature { #own }),
        (true, false) => quote!(#attributes fn #name #signature { if Self::__IS_BASE { #own } else { #inherited } }),
        (true, true) => quote! {
            #attributes fn #name #signature { #own }
            #attributes fn #entry #signature { if #is_own { Self::#name #passed } else { #inherited } }
        },
    }
}

/// All that follows the method's name.
fn signature(ir: &Ir, declared: &Signature, span: Span) -> TokenStream {
    let view = View::of(ir);
    let this = local("this");
    let block = local("block");
    let (lifetime, mutable) = borrow(declared);
    let added = lifetime.as_ref().is_none_or(|written| written.ident == "_").then(|| unused_lifetime(ir, declared));
    let lifetime = added.clone().or(lifetime);
    let added = added.into_iter();
    let params = view.spell(&declared.generics.params);
    let names = arguments(declared);
    let types = types(declared).map(|ty| view.spell(ty));
    let object = &view.object;
    let output = view.spell(&declared.output);
    let bounds = view.spell(&declared.generics.where_clause);
    quote_spanned! {span=>
        <#(#added,)* #params>(&#lifetime self, #this: &#lifetime #mutable #object, #block: ::core::primitive::u16, #(#names: #types),*)
        #output #bounds
    }
}

/// A name for the object's lifetime, which the compiler shows when an override's type differs.
fn unused_lifetime(ir: &Ir, signature: &Signature) -> Lifetime {
    let mut name = "'object".to_owned();
    while signature.mentions(&name) || ir.header.all_params().map(Param::name).any(|taken| taken == name) {
        name.push('_');
    }
    Lifetime::new(&name, Span::call_site())
}
