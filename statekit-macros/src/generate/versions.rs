//! Each handler's body, as a method of a hidden trait, and the rest of each block as it was.
//!
//! A trait, because a subclass in another crate can have no inherent methods, and because editors can be told to
//! leave a trait's methods out of completion.

use proc_macro2::{Delimiter, Span, TokenStream};
use quote::format_ident;

use super::params::params;
use super::signature::{outside_impl, relaxed};
use super::{Output, arms, dispatch};
use crate::lists::Listed;
use crate::model::{Class, Handler};
use crate::parse::split_inner_attributes;
use crate::paths::{apply, declare};
use crate::syntax::{Function, Impl, Param};
use crate::tokens::{Token, group, mentions, reread, stream};

/// The attributes that describe a function to its callers, and so go on its method, not on a version.
pub const FOR_CALLERS: &[&str] = &["doc", "must_use", "deprecated"];

/// The methods of the hidden trait.
#[derive(Default)]
pub struct Methods {
    pub declared: TokenStream,
    pub defined: TokenStream,
}

pub fn generate(class: &Class, out: &mut Output) {
    let mut versions = Methods::default();
    let mut is_first = vec![false; class.own.handlers.len()];
    let mut is_direct = vec![false; class.shape.functions.len()];
    for &(function, place) in &class.own.declarations {
        (is_first[place], is_direct[function]) = (class.is_method(function), class.is_direct(function));
    }
    for (place, handler) in class.own.handlers.iter().enumerate() {
        if !handler.in_arm && !handler.function.is_some_and(|function| is_direct[function]) {
            version(class, handler, place, is_first[place], &mut versions);
        }
    }
    arms::holders(class, &mut versions);
    timers(class, &mut versions);
    ignored(class, &mut versions);

    let Methods { declared, defined } = versions;
    let (generics, arguments, object) = (declare(class.all_params()), apply(class.all_params(), None), class.object());
    let bounds = class.where_clause(&class.header.predicates);
    let hidden_bounds = outside_impl(class, &reread(bounds.clone()));
    // rustc rejects this attribute under `no_implicit_prelude`, and warns of it in a `cfg_attr` despite `allow`.
    out.hidden.extend(code! {
        #[cfg(rust_analyzer)]
        macro_rules! unlisted { ($item:item) => { #[rust_analyzer::completions(ignore_methods)] $item }; }
        #[cfg(not(rust_analyzer))]
        macro_rules! unlisted { ($($item:tt)*) => { $($item)* }; }

        unlisted! { pub trait __Versions #generics #hidden_bounds { #declared } }
    });
    out.module.extend(code!(impl #generics __statekit::__Versions #arguments for #object #bounds { #defined }));
    out.module.extend(class.own.remainders.iter().filter_map(|block| remainder(class, block)));
}

/// The handler's braces and what is between them, after a prelude.
pub fn body(handler: &Handler, prelude: &TokenStream) -> TokenStream {
    let written = &handler.syntax.body;
    if prelude.is_empty() && handler.rewritten.is_none() {
        return code!(#written);
    }
    let (attributes, statements) = split_inner_attributes(written.children());
    let (attributes, statements) =
        (stream(attributes), handler.rewritten.clone().unwrap_or_else(|| stream(statements)));
    let braces = group(Delimiter::Brace, written.span(), code!(#attributes #prelude #statements));
    code!(#braces)
}

fn version(class: &Class, handler: &Handler, place: usize, is_first: bool, versions: &mut Methods) {
    let syntax = &handler.syntax;
    let name = match handler.function {
        Some(function) => class.version_name(Some(handler.block), function, syntax.name.span()),
        None => format_ident!("__refused_{place}"),
    };
    let (params, prelude) = params(class, handler);
    let is_label = syntax.script.is_some();
    // A class may have thousands of versions, and each stream spliced into another is a call into the compiler, so
    // the parts of a version are slices.
    let qualifiers = syntax.qualifiers.iter().filter_list(|it| !is_label && !it.is("const"));
    let output = if is_label { &[] } else { syntax.output.as_slice() };

    let spell = |tokens: &[Token]| if tokens.is_empty() { Vec::new() } else { reread(outside_impl(class, tokens)) };
    let (generics, returns, bounds) = (spell(&syntax.written_generics), spell(output), spell(&syntax.where_clause));
    let (lifetime, mutable) = (&handler.receiver.lifetime, handler.receiver.mutable.then(|| format_ident!("mut")));
    let types = params.iter().map_list(|param| outside_impl(class, &param.ty));
    versions.declared.extend(code! {
        #qualifiers fn #name #generics (&#lifetime #mutable self, #(_: #types),*) #returns #bounds;
    });

    // The first declaration's `inline` is about calls of the function, so it goes on the method.
    let is_own = |name: &str| !(FOR_CALLERS.contains(&name) || is_first && name == "inline");
    let attributes = syntax.attributes.iter().filter(|attribute| is_own(&attribute.name)).map_list(relaxed);
    let has_hint = syntax.attribute("cold").is_some() || !is_first && syntax.attribute("inline").is_some();
    let inline = (!has_hint).then(|| code!(#[inline]));
    // These would be about how the label was cut up, not about what the user wrote.
    let script = is_label.then(|| {
        code! {
            #[allow(
                unused_labels, clippy::never_loop, clippy::needless_return, clippy::needless_continue,
                clippy::redundant_else, clippy::too_many_lines, clippy::match_same_arms, clippy::single_match,
                clippy::single_match_else
            )]
        }
    });
    let (Function { keyword, written_generics, where_clause, .. }, receiver) = (syntax, &handler.receiver.written);
    let params = params.iter().map_list(|Param { pattern, ty }| code!(#pattern: #ty));
    let params = group(Delimiter::Parenthesis, syntax.parentheses.span(), code!(#receiver, #(#params),*));
    let body = body(handler, &prelude);
    versions.defined.extend(code! {
        #inline #script #attributes
        #qualifiers #keyword #name #written_generics #params #output #where_clause #body
    });
}

fn timers(class: &Class, versions: &mut Methods) {
    for (block, seconds) in &class.own.timers {
        let this = crate::tokens::find(seconds, &|token| token.is("self")).map_or_else(Span::call_site, Token::span);
        let (name, this, seconds) = (class.timer_name(*block), proc_macro2::Ident::new("self", this), stream(seconds));
        versions.declared.extend(code!(fn #name(&self) -> ::core::primitive::f32;));
        versions.defined.extend(code!(#[inline] fn #name(&#this) -> ::core::primitive::f32 { #seconds }));
    }
}

/// The version that does nothing, for each function whose `super` calls can end there without a table.
fn ignored(class: &Class, versions: &mut Methods) {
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
            (super::signature::receiver(handler), syntax.params.iter().map_list(|param| spell(&param.ty)));
        let (name, empty) = (class.version_name(None, function, Span::call_site()), dispatch::empty(class, syntax));
        versions
            .declared
            .extend(code!(#[inline] fn #name #generics (#receiver, #(_: #types),*) #returns #bounds { #empty }));
    }
}

/// A function as it was written, but for its visibility, its parameters and its body.
pub fn as_written(function: &Function, visibility: &[Token], parentheses: &Token, body: &TokenStream) -> TokenStream {
    let Function { qualifiers, keyword, name, written_generics, output, where_clause, .. } = function;
    code! {
        #visibility #qualifiers #keyword #name #written_generics #parentheses #output
            #where_clause #body
    }
}

/// What a block has besides versions: constants, and functions without `self`.
fn remainder(class: &Class, block: &Impl) -> Option<TokenStream> {
    let is_about_state = |name: &str| block.state.is_some() && matches!(name, "doc" | "deprecated");
    let attributes = block.attributes.iter().filter_list(|it| !is_about_state(&it.name));
    if block.functions.is_empty()
        && block.others.is_empty()
        && attributes.iter().all(|it| it.is_lint() || it.name == "doc")
    {
        return None;
    }
    let functions = block.functions.iter().map_list(|function| {
        let (attributes, body) = (function.attributes.iter().map_list(|it| stream(&it.written)), &function.body);
        let function = as_written(function, &function.visibility, &function.parentheses, &code!(#body));
        code!(#attributes #function)
    });
    let has_kind = class.header.kind.as_ref().is_some_and(|kind| mentions(&block.self_type, &kind.name));
    let predicates = &block.generics.predicates;
    let bounds = if has_kind { class.where_clause(&block.generics.predicates) } else { code!(where #(#predicates,)*) };
    let (generics, ty, others) = (declare(&block.generics.params), stream(&block.self_type), stream(&block.others));
    let attributes = attributes.into_iter().map_list(relaxed);
    Some(code!(#attributes impl #generics #ty #bounds { #others #functions }))
}
