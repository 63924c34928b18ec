//! Each handler's body, as a method of a hidden trait, and the rest of each block as it was.
//!
//! A trait, because a subclass in another crate can have no inherent methods, and because editors can be told to
//! leave a trait's methods out of completion.

use proc_macro2::{Delimiter, Span, TokenStream};
use quote::{format_ident, quote};

use super::signature::{cast, outside_impl, relaxed};
use super::{Output, dispatch};
use crate::model::{Class, Handler};
use crate::parse::split_inner_attributes;
use crate::paths::{apply, declare, local};
use crate::shape::Hook;
use crate::syntax::{Function, Impl, Param};
use crate::tokens::{Token, group, mentions, reread, span_of, stream, text, without_lifetimes, without_paths};

/// The attributes that describe a function to its callers, and so go on its method, not on a version.
pub const FOR_CALLERS: &[&str] = &["doc", "must_use", "deprecated"];

#[derive(Default)]
struct Versions {
    declared: TokenStream,
    defined: TokenStream,
}

pub fn generate(class: &Class, out: &mut Output) {
    let mut versions = Versions::default();
    let mut is_first = vec![false; class.own.handlers.len()];
    let mut is_direct = vec![false; class.shape.functions.len()];
    for &(function, place) in &class.own.declarations {
        (is_first[place], is_direct[function]) = (class.is_method(function), class.is_direct(function));
    }
    for (place, handler) in class.own.handlers.iter().enumerate() {
        if !handler.function.is_some_and(|function| is_direct[function]) {
            version(class, handler, place, is_first[place], &mut versions);
        }
    }
    timers(class, &mut versions);
    ignored(class, &mut versions);

    let Versions { declared, defined } = versions;
    let (generics, arguments, object) = (declare(class.all_params()), apply(class.all_params(), None), class.object());
    let bounds = class.where_clause(&class.header.predicates);
    let hidden_bounds = outside_impl(class, &reread(bounds.clone()));
    // rustc rejects this attribute under `no_implicit_prelude`, and warns of it in a `cfg_attr` despite `allow`.
    out.hidden.extend(quote! {
        #[cfg(rust_analyzer)]
        macro_rules! unlisted { ($item:item) => { #[rust_analyzer::completions(ignore_methods)] $item }; }
        #[cfg(not(rust_analyzer))]
        macro_rules! unlisted { ($($item:tt)*) => { $($item)* }; }

        unlisted! { pub trait __Versions #generics #hidden_bounds { #declared } }
    });
    out.module.extend(quote!(impl #generics __statekit::__Versions #arguments for #object #bounds { #defined }));
    out.module.extend(class.own.remainders.iter().filter_map(|block| remainder(class, block)));
}

/// The handler's braces and what is between them, after a prelude.
pub fn body(handler: &Handler, prelude: &TokenStream) -> TokenStream {
    let written = &handler.syntax.body;
    if prelude.is_empty() && handler.rewritten.is_none() {
        return quote!(#written);
    }
    let (attributes, statements) = split_inner_attributes(written.children());
    let (attributes, statements) =
        (stream(attributes), handler.rewritten.clone().unwrap_or_else(|| stream(statements)));
    let braces = group(Delimiter::Brace, written.span(), quote!(#attributes #prelude #statements));
    quote!(#braces)
}

fn version(class: &Class, handler: &Handler, place: usize, is_first: bool, versions: &mut Versions) {
    let syntax = &handler.syntax;
    let name = match handler.function {
        Some(function) => class.version_name(Some(handler.block), function, syntax.name.span()),
        None => format_ident!("__refused_{place}"),
    };
    let (params, prelude) = params(class, handler);
    let is_label = syntax.script.is_some();
    // A class may have thousands of versions, and each stream spliced into another is a call into the compiler, so
    // the parts of a version are slices.
    let qualifiers: Vec<_> = syntax.qualifiers.iter().filter(|it| !is_label && !it.is("const")).collect();
    let output = if is_label { &[] } else { syntax.output.as_slice() };

    let spell = |tokens: &[Token]| if tokens.is_empty() { Vec::new() } else { reread(outside_impl(class, tokens)) };
    let (generics, returns, bounds) = (spell(&syntax.written_generics), spell(output), spell(&syntax.where_clause));
    let (lifetime, mutable) = (&handler.receiver.lifetime, handler.receiver.mutable.then(|| format_ident!("mut")));
    let types = params.iter().map(|param| outside_impl(class, &param.ty));
    versions.declared.extend(quote! {
        #(#qualifiers)* fn #name #(#generics)* (&#(#lifetime)* #mutable self, #(_: #types),*) #(#returns)* #(#bounds)*;
    });

    // The first declaration's `inline` is about calls of the function, so it goes on the method.
    let is_own = |name: &str| !(FOR_CALLERS.contains(&name) || is_first && name == "inline");
    let attributes = syntax.attributes.iter().filter(|attribute| is_own(&attribute.name)).map(relaxed);
    let has_hint = syntax.attribute("cold").is_some() || !is_first && syntax.attribute("inline").is_some();
    let inline = (!has_hint).then(|| quote!(#[inline]));
    // These would be about how the label was cut up, not about what the user wrote.
    let script = is_label.then(|| {
        quote! {
            #[allow(
                unused_labels, clippy::never_loop, clippy::needless_return, clippy::needless_continue,
                clippy::redundant_else, clippy::too_many_lines, clippy::match_same_arms, clippy::single_match,
                clippy::single_match_else
            )]
        }
    });
    let (Function { keyword, written_generics, where_clause, .. }, receiver) = (syntax, &handler.receiver.written);
    let params = params.iter().map(|Param { pattern, ty }| quote!(#(#pattern)*: #(#ty)*));
    let params = group(Delimiter::Parenthesis, syntax.parentheses.span(), quote!(#(#receiver)*, #(#params),*));
    let body = body(handler, &prelude);
    versions.defined.extend(quote! {
        #inline #script #(#attributes)*
        #(#qualifiers)* #keyword #name #(#written_generics)* #params #(#output)* #(#where_clause)* #body
    });
}

/// A version's parameters. Those of hooks and labels are the same in every version, so a prelude hands the user
/// whichever of them they asked for.
fn params(class: &Class, handler: &Handler) -> (Vec<Param>, TokenStream) {
    let written = &handler.syntax.params;
    let param = |name: &str, ty: &TokenStream| Param { pattern: vec![local(name).into()], ty: reread(ty.clone()) };
    let copy = |it: &Param| Param { pattern: it.pattern.clone(), ty: it.ty.clone() };
    if handler.hook().is_none() && handler.syntax.script.is_none() {
        return (written.iter().map(copy).collect(), TokenStream::new());
    }
    let (public, seconds) = (class.public(), quote!(::core::primitive::f32));
    let mut params = Vec::new();
    if handler.syntax.script.is_some() {
        let private = class.private();
        params.push(param("run", &quote!(&mut #private::Run)));
    }
    let fixed = match (handler.hook(), handler.function) {
        (Some(Hook::Enter), _) => vec![("from", quote!(::core::option::Option<#public::Id<Self>>))],
        (Some(Hook::Exit), _) => vec![("to", quote!(#public::Id<Self>))],
        (Some(Hook::Changed), _) => vec![("from", quote!(#public::Id<Self>)), ("to", quote!(#public::Id<Self>))],
        (Some(Hook::EnterFamily | Hook::ExitFamily), _) => Vec::new(),
        (Some(Hook::Update), _) => vec![("dt", seconds)],
        (None, Some(_)) if !params.is_empty() => vec![("dt", seconds)],
        (None, _) => {
            params.extend(handler.syntax.script.iter().map(|_| param("dt", &seconds)));
            params.extend(written.iter().map(copy));
            return (params, TokenStream::new());
        }
    };

    let mut prelude = TokenStream::new();
    let mut hand_over = |name: &str, ty: &TokenStream, Param { pattern, ty: asked }: &Param, looks_right: bool| {
        let (value, asked_type) = (quote::ToTokens::to_token_stream(&local(name)), stream(asked));
        let value =
            if looks_right { value } else { cast(class, &value, [ty.clone(), asked_type.clone()], span_of(asked)) };
        let (attributes, pattern) = crate::parse::split_attributes(pattern);
        prelude.extend(quote! {
            #[allow(clippy::no_effect_underscore_binding, clippy::let_underscore_untyped)] #(#attributes)*
                let #(#pattern)*: #asked_type = #value;
        });
    };
    let outline =
        |ty: &[Token]| text(&without_lifetimes(&without_paths(ty))).replace([',', ' ', '(', ')'], "").replace("<>", "");
    let (asked, context) = written.split_at(written.len() - usize::from(class.shape.context.is_some()));
    for (place, (name, ty)) in fixed.iter().enumerate() {
        params.push(param(name, ty));
        if let Some(asked) = asked.get(place) {
            hand_over(name, ty, asked, outline(&asked.ty) == outline(&reread(ty.clone())));
        }
    }
    if let (Some(asked), Some(declared)) = (context.first(), &class.shape.context) {
        let ty = class.context_type();
        let declared = declared.text.parse().map(reread).unwrap_or_default();
        if outline(&asked.ty) == format!("&mut{}", outline(&declared)) {
            params.push(copy(asked));
        } else {
            params.push(param("cx", &quote!(&mut #ty)));
            hand_over("cx", &quote!(&mut #ty), asked, false);
        }
    }
    (params, prelude)
}

fn timers(class: &Class, versions: &mut Versions) {
    for (block, seconds) in &class.own.timers {
        let this = crate::tokens::find(seconds, &|token| token.is("self")).map_or_else(Span::call_site, Token::span);
        let (name, this, seconds) = (class.timer_name(*block), proc_macro2::Ident::new("self", this), stream(seconds));
        versions.declared.extend(quote!(fn #name(&self) -> ::core::primitive::f32;));
        versions.defined.extend(quote!(#[inline] fn #name(&#this) -> ::core::primitive::f32 { #seconds }));
    }
}

/// The version that does nothing, for each function whose `super` calls can end there without a table.
fn ignored(class: &Class, versions: &mut Versions) {
    for &(function, place) in &class.own.declarations {
        let mut sites = class.shape.sites.iter().filter(|site| site.function == function);
        let is_needed = sites.any(|site| class.with_body(class.lookup.reached(&class.shape, site), function).is_none());
        if !is_needed || class.is_virtual(function) {
            continue;
        }
        let handler = &class.own.handlers[place];
        let (syntax, spell) = (&handler.syntax, |tokens: &[Token]| outside_impl(class, tokens));
        let (generics, returns, bounds) =
            (spell(&syntax.written_generics), spell(&syntax.output), spell(&syntax.where_clause));
        let (receiver, types) =
            (super::signature::receiver(handler), syntax.params.iter().map(|param| spell(&param.ty)));
        let (name, empty) = (class.version_name(None, function, Span::call_site()), dispatch::empty(class, syntax));
        versions
            .declared
            .extend(quote!(#[inline] fn #name #generics (#receiver, #(_: #types),*) #returns #bounds { #empty }));
    }
}

/// A function as it was written, with another visibility, extra attributes and another body.
pub fn as_written(function: &Function, visibility: &[Token], body: &TokenStream) -> TokenStream {
    let Function { qualifiers, keyword, name, written_generics, parentheses, output, where_clause, .. } = function;
    quote! {
        #(#visibility)* #(#qualifiers)* #keyword #name #(#written_generics)* #parentheses #(#output)*
            #(#where_clause)* #body
    }
}

/// What a block has besides versions: constants, and functions without `self`.
fn remainder(class: &Class, block: &Impl) -> Option<TokenStream> {
    let is_about_state = |name: &str| block.state.is_some() && matches!(name, "doc" | "deprecated");
    let attributes: Vec<_> = block.attributes.iter().filter(|it| !is_about_state(&it.name)).collect();
    if block.functions.is_empty()
        && block.others.is_empty()
        && attributes.iter().all(|it| it.is_lint() || it.name == "doc")
    {
        return None;
    }
    let functions = block.functions.iter().map(|function| {
        let (attributes, body) = (function.attributes.iter().map(|it| stream(&it.written)), &function.body);
        let function = as_written(function, &function.visibility, &quote!(#body));
        quote!(#(#attributes)* #function)
    });
    let has_kind = class.header.kind.as_ref().is_some_and(|kind| mentions(&block.self_type, &kind.name));
    let predicates = block.generics.predicates.iter().map(|it| stream(it));
    let bounds = if has_kind { class.where_clause(&block.generics.predicates) } else { quote!(where #(#predicates,)*) };
    let (generics, ty, others) = (declare(&block.generics.params), stream(&block.self_type), stream(&block.others));
    let attributes = attributes.into_iter().map(relaxed);
    Some(quote!(#(#attributes)* impl #generics #ty #bounds { #others #(#functions)* }))
}
