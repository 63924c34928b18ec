//! Pieces of a user's signature, as the generated copies of it need them.

use proc_macro2::{Ident, Span, TokenStream};
use quote::format_ident;

use crate::lists::Listed;
use crate::model::{Class, Handler};
use crate::syntax::{Attribute, Function};
use crate::tokens::{Token, mentions, replace, reread, starts_with, stream};

/// A lint attribute for one of several copies of an item, of which not every one would fulfil an `expect`.
pub fn relaxed(attribute: &Attribute) -> TokenStream {
    match attribute.inside.split_first().filter(|_| attribute.name == "expect") {
        Some((_, lints)) => code!(#[allow #lints]),
        None => stream(&attribute.written),
    }
}

/// The tokens with `Self` spelt out, for a place where it would mean something else.
pub fn outside_impl(class: &Class, tokens: &[Token]) -> TokenStream {
    if !mentions(tokens, "Self") {
        return stream(tokens);
    }
    let object = class.object();
    stream(&replace(tokens, &mut |tokens, at| {
        let spelt =
            || if starts_with(&tokens[at + 1..], "::") { reread(code!(<#object>)) } else { reread(object.clone()) };
        tokens[at].is("Self").then(spelt)
    }))
}

/// Whether the signature, apart from its receiver, mentions this name.
pub fn names(function: &Function, name: &str) -> bool {
    function.signature_has(&|part| mentions(part, name))
}

/// `&self` or `&'a mut self`.
pub fn receiver(handler: &Handler) -> TokenStream {
    let (lifetime, mutable) = (stream(&handler.receiver.lifetime), handler.receiver.mutable.then(|| code!(mut)));
    code!(&#lifetime #mutable self)
}

/// A plain name for each parameter: the user's, unless they wrote a pattern.
pub fn arguments(function: &Function) -> Vec<Ident> {
    let name = |(place, pattern): (usize, &[Token])| {
        let plain = pattern.last().filter(|_| pattern.len() == 1 || pattern.len() == 2 && pattern[0].is("mut"));
        let plain = plain.and_then(Token::name).filter(|name| !name.text.starts_with(char::is_uppercase));
        plain.map_or_else(
            || format_ident!("argument_{place}"),
            |name| crate::tokens::ident(&name.text, Span::call_site()),
        )
    };
    function.params.iter().map(|param| param.pattern.as_slice()).enumerate().map_list(name)
}

/// Passes on the function's type and const parameters, which its arguments may not determine.
pub fn turbofish(function: &Function) -> Option<TokenStream> {
    let params = function.generics.iter().filter(|it| !it.is_lifetime()).map_list(|it| stream(&it.argument));
    (!params.is_empty()).then(|| code!(::<#(#params),*>))
}

/// `fn name<…>(&self, a: A) -> R where …`, with each part passed through `spell`.
pub fn method(handler: &Handler, spell: &dyn Fn(&[Token]) -> TokenStream) -> TokenStream {
    let syntax = &handler.syntax;
    let (qualifiers, keyword, name) =
        (syntax.qualifiers.iter().filter_list(|it| !it.is("const")), &syntax.keyword, &syntax.name);
    let (generics, output, bounds) =
        (spell(&syntax.written_generics), spell(&syntax.output), spell(&syntax.where_clause));
    let (receiver, arguments, types) =
        (receiver(handler), arguments(syntax), syntax.params.iter().map_list(|it| spell(&it.ty)));
    code!(#qualifiers #keyword #name #generics (#receiver, #(#arguments: #types),*) #output #bounds)
}

pub enum Cast {
    FromOwn,
    ToOwn,
}

/// Passes `value` between a version's own spelling of a type and another. If they are not one type, the error is at
/// the version's.
pub fn cast(class: &Class, value: &TokenStream, [own, other]: [TokenStream; 2], way: Cast) -> TokenStream {
    let private = class.private();
    let function = Ident::new(if matches!(way, Cast::FromOwn) { "cast" } else { "cast_from" }, Span::call_site());
    code!(<#own as #private::Same<#other>>::#function(#value))
}
