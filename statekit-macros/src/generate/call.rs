//! The calls from a function's `match` to its versions.

use proc_macro2::{Ident, Span, TokenStream};

use super::conformance::checked_call;
use super::dispatch::{Versions, empty};
use super::signature::{Cast, arguments, cast, outside_impl, turbofish};
use super::{arms, choose_by, data};
use crate::model::{Class, Handler};
use crate::paths::starting_at;
use crate::shape::FunctionId;
use crate::syntax::{Function, GenericParam};
use crate::tokens::{Token, contains, mentions, text, without_lifetimes};

/// Calls versions from a function that has the signature of `first`.
pub struct Call<'a> {
    class: &'a Class,
    function: FunctionId,
    first: &'a Handler,
    this: TokenStream,
    arguments: Vec<Ident>,
    turbofish: Option<TokenStream>,
}

impl<'a> Call<'a> {
    pub fn new(class: &'a Class, function: FunctionId, first: &'a Handler, this: TokenStream) -> Self {
        Self { class, function, first, this, arguments: arguments(&first.syntax), turbofish: turbofish(&first.syntax) }
    }

    pub fn passing(self, arguments: Vec<Ident>) -> Self {
        Self { arguments, ..self }
    }

    /// The `match` that runs the version for the current state.
    pub fn choice(&self, versions: &Versions) -> TokenStream {
        let (class, this, public) = (self.class, &self.this, self.class.public());
        let state = code!(#public::Stateful::state(#this));
        let id = if data::has_data(class) { code!(#state.id()) } else { code!(#state.__flat) };
        let by_block = versions.by_block(class, self.function);
        choose_by(class, &id, &|state| class.running(state, self.function), &|block| {
            block.and_then(|block| by_block[block]).map_or_else(|| empty(class, &self.first.syntax), |it| self.to(it))
        })
    }

    pub fn to(&self, version: &Handler) -> TokenStream {
        if version.in_arm {
            return arms::method_arm(version);
        }
        let (class, first, own) = (self.class, &self.first.syntax, &version.syntax);
        // Whatever the compiler finds wrong with the call, it then shows in the version's signature.
        let at = |span: Span| Span::call_site().located_at(span);
        let (mut arguments, bracket) = (Vec::new(), own.parentheses.nameless_span().unwrap_or(own.keyword.span()));
        for (place, name) in self.arguments.iter().enumerate() {
            let (mut name, ty) = (name.clone(), &own.params[place].ty);
            name.set_span(name.span().located_at(ty.iter().find_map(Token::nameless_span).unwrap_or(bracket)));
            arguments.push(self.convert(code!(#name), own, [ty, &first.params[place].ty], Cast::ToOwn));
        }
        let (span, turbofish, this) = (at(bracket), &self.turbofish, &self.this);
        let path = class.version_path(Some(version.block), self.function, at(own.name.span()));
        let path = starting_at(own.keyword.span(), path);
        let passed = code_at!(span=> #turbofish (#this, #(#arguments),*));
        let call = checked_call(class, [self.first, version], &path, &passed).unwrap_or_else(|| code!(#path #passed));
        self.convert(call, own, [own.return_type(), first.return_type()], Cast::FromOwn)
    }

    /// Casts a value where the version spells its type otherwise than the first declaration does.
    fn convert(&self, value: TokenStream, version: &Function, [own, first]: [&[Token]; 2], way: Cast) -> TokenStream {
        let is_nameable = |ty: &[Token]| {
            let names = |generics: &[GenericParam]| generics.iter().any(|param| mentions(ty, &param.name));
            !contains(ty, &|token| token.is("impl") || token.is_punct('!'))
                && !names(&version.generics)
                && !names(&self.first.syntax.generics)
        };
        let bare = |ty: &[Token]| text(&without_lifetimes(ty));
        if bare(own) == bare(first) || !is_nameable(own) || !is_nameable(first) {
            return value;
        }
        let span = version.name.span();
        let spell = |ty: &[Token]| if ty.is_empty() { code_at!(span=> ()) } else { outside_impl(self.class, ty) };
        cast(self.class, &value, [spell(own), spell(first)], way)
    }
}
