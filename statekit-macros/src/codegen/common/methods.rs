//! The method for each function: one `match` that picks the version.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Visibility;

use super::call::{Call, empty};
use super::docs;
use super::output::no_clippy;
use super::signature::{FOR_CALLERS, arguments, method, repeatable, turbofish};
use crate::analyze::{Handler, HandlerId};
use crate::lower::{Ir, Route, Version};
use crate::shape::{FunctionId, Openness, PartId, Role};
use crate::syntax::{Attributes, is_lint, is_named, relaxed};
use crate::tokens::{local, name_of, number};

/// One function that the class introduces.
pub struct Method<'a> {
    pub function: FunctionId,
    pub first: &'a Handler,
    pub version: &'a Version,
    /// The one that its definition is written in.
    pub naming: usize,
    /// For the item that callers see.
    pub interface: TokenStream,
    /// For the item that has the body.
    attributes: TokenStream,
    /// `None` if the handler's own body is the method's.
    dispatch: Option<TokenStream>,
}

impl<'a> Method<'a> {
    pub fn new(ir: &'a Ir, function: FunctionId, id: HandlerId) -> Self {
        let first = &ir.handlers[id];
        let version = &ir.versions[id];
        let written = &first.syntax.attributes;
        let (for_callers, rest): (Vec<_>, Vec<_>) =
            written.iter().partition(|it| FOR_CALLERS.iter().any(|name| is_named(it, name)));
        let used = is_used_unseen(ir, function, first).then(|| quote!(#[allow(dead_code)]));
        let lints = written.lints().map(relaxed);
        let overrides = docs::overrides(ir, function, first);
        let interface = quote!(#(#for_callers)* #overrides #used #(#lints)*);
        let naming = naming_of_method(ir, function, id);
        if ir.routes[function] == Route::Direct {
            let attributes = rest.into_iter().filter(|attribute| !is_lint(attribute)).map(relaxed).collect();
            return Self { function, first, version, naming, interface, attributes, dispatch: None };
        }
        let inline = written.named("inline").map_or_else(|| inline_hint(ir, first), ToTokens::to_token_stream);
        let track_caller = ir.tracks_caller(function).then(|| quote!(#[track_caller]));
        let clippy = no_clippy();
        let attributes = quote!(#inline #track_caller #clippy #[allow(unused_variables)]);
        Self { function, first, version, naming, interface, attributes, dispatch: Some(dispatch(ir, function, id)) }
    }

    pub fn definition(&self, visibility: &Visibility, name: &Ident) -> TokenStream {
        let attributes = &self.attributes;
        if let Some(dispatch) = &self.dispatch {
            let signature = method(&self.version.canonical, name);
            return quote!(#attributes #visibility #signature { #dispatch });
        }
        let signature = &self.version.own;
        let body = self.version.braces(self.first, None);
        quote!(#attributes #visibility #signature #body)
    }
}

/// For a version, and for each layer between it and its callers.
pub fn inline_hint(ir: &Ir, handler: &Handler) -> TokenStream {
    if handler.syntax.script.is_some() && ir.calls.are_inlined {
        quote!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))])
    } else {
        quote!(#[inline])
    }
}

/// Whether the function runs, or has been reported, even if no method call names it.
fn is_used_unseen(ir: &Ir, function: FunctionId, first: &Handler) -> bool {
    let is_condition = ir.handlers_of[function].iter().any(|&id| ir.handlers[id].syntax.transition.is_some());
    let is_reached =
        ir.shape.sites.values().any(|site| site.function == function) || ir.shape.timer_number(function).is_some();
    is_condition || is_reached || ir.shape.functions[function].openness == Openness::Private && ir.home(first).is_some()
}

fn naming_of_method(ir: &Ir, function: FunctionId, first: HandlerId) -> usize {
    if ir.routes[function] == Route::Direct { ir.handlers[first].naming } else { 0 }
}

fn called_functions(ir: &Ir) -> impl Iterator<Item = (FunctionId, HandlerId)> {
    let declarations = ir.declarations.iter().map(|(&function, &first)| (function, first));
    declarations.filter(|&(function, _)| ir.shape.functions[function].role == Role::Method)
}

/// Those that users call.
pub fn methods(ir: &Ir) -> impl Iterator<Item = Method<'_>> {
    called_functions(ir).map(|(function, first)| Method::new(ir, function, first))
}

/// Those of them that are defined in a part, or else in the class's module.
pub fn methods_in(ir: &Ir, part: Option<PartId>) -> impl Iterator<Item = Method<'_>> {
    let is_here = move |&(function, first): &_| ir.naming_parts[naming_of_method(ir, function, first)] == part;
    called_functions(ir).filter(is_here).map(|(function, first)| Method::new(ir, function, first))
}

fn dispatch(ir: &Ir, function: FunctionId, first: HandlerId) -> TokenStream {
    let choice = match ir.routes[function] {
        Route::Table => through_table(ir, function, first),
        _ => Call::new(ir, function, first, quote!(self)).choice(),
    };
    let note = ir.note_of_event(function, &quote!(self)).into_iter();
    let choice = quote!(#(#note;)* #choice);
    let Some(switch) = ir.shape.switch_number(function).map(number) else { return choice };
    // A latent call that has begun goes on.
    let begins = (ir.shape.functions[function].role == Role::Latent).then(|| quote!(&&__given.is_some()));
    let private = ir.private();
    let empty = empty(ir, first);
    quote!(if #private::engine::is_off(self, #switch) #begins { #empty } else { #choice })
}

fn through_table(ir: &Ir, function: FunctionId, first: HandlerId) -> TokenStream {
    let name = ir.table_entry(function, Span::call_site());
    let signature = &ir.versions[first].canonical;
    let private = ir.private();
    let block = local("block");
    let declared = &ir.shape.functions[function];
    let turbofish = turbofish(signature);
    let arguments = arguments(signature);
    let inherit = quote!(#private::inherit);
    let call = |this: &TokenStream| quote!(__statekit::__Functions::#name #turbofish (__statekit::__table(#this), #this, #block, #(#arguments),*));
    let id = if declared.role == Role::Latent {
        quote!(__run.state(self))
    } else {
        quote!(#inherit::deciding::<Self, #function>(self))
    };
    let find = quote!(#inherit::block::<Self, #function, _>);
    let once = call(&quote!(self));
    let once = if ir.tracks_caller(function) {
        // A closure would hide the caller.
        quote!(let #block = #find(#id, |#block| #block); #once)
    } else {
        quote!(#find(#id, #[inline(always)] move |#block| #once))
    };
    if declared.role == Role::Latent || declared.signature.result.is_some() {
        return once;
    }
    // A subclass may add regions that have versions of their own.
    let each = if declared.signature.mutable { quote!(each_block) } else { quote!(each_block_of) };
    let this = local("this");
    let (keep, give) = repeatable(ir, signature);
    let call = call(&quote!(#this));
    quote! {
        if const { #inherit::has_several_lines::<Self>(#function) } {
            #keep
            #inherit::#each::<Self, #function>(self, |#this, #block| { #give #call })
        } else {
            #once
        }
    }
}

/// The last parameter of `goto`, `start` and `update`, if there is one, and what they pass on for it.
pub fn context_parameter(ir: &Ir) -> (Option<TokenStream>, TokenStream) {
    let ty = &ir.names[0].context;
    if ir.shape.context.is_some() { (Some(quote!(cx: &mut #ty)), quote!(cx)) } else { (None, quote!(&mut ())) }
}

/// A subclass's traits for methods that cannot be in its class trait: one for each visibility.
pub fn other_traits(ir: &Ir) -> Vec<(Ident, &Visibility)> {
    let mut traits: Vec<(Ident, &Visibility)> = Vec::new();
    for (&function, &first) in ir.declarations.iter().filter(|_| ir.parent.is_some()) {
        let visibility = &ir.handlers[first].syntax.visibility;
        let is_other =
            ir.shape.functions[function].role == Role::Method && !ir.is_in_class_trait(function, &ir.versions[first]);
        if is_other && traits.iter().all(|(_, other)| *other != visibility) {
            traits.push((other_trait_name(ir, visibility, traits.len()), visibility));
        }
    }
    traits
}

/// The compiler shows it to a caller who has not imported the trait.
fn other_trait_name(ir: &Ir, visibility: &Visibility, place: usize) -> Ident {
    let scope = match visibility {
        Visibility::Public(_) => return ir.named("Methods"),
        Visibility::Inherited => "Private".to_owned(),
        Visibility::Restricted(it) if it.in_token.is_none() && it.path.is_ident("crate") => "Crate".to_owned(),
        Visibility::Restricted(it) if it.in_token.is_none() && it.path.is_ident("super") => "Super".to_owned(),
        Visibility::Restricted(_) => format!("Scope{place}"),
    };
    let name = format_ident!("{}{scope}Methods", name_of(&ir.header.name));
    // These names are not reserved.
    let is_taken = ir.state(&name).is_some() || ir.items.iter().any(|item| item.names.iter().any(|it| name == it));
    if is_taken { format_ident!("__{name}") } else { name }
}
