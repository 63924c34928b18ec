//! The calls from a function's `match` to its versions.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Signature, Type};

use super::choice::choose_by;
use super::conformance::checked_call;
use super::generics::View;
use super::lines::through_lines;
use super::signature::{arguments, cast, repeatable, turbofish, types};
use crate::analyze::HandlerId;
use crate::lower::Ir;
use crate::shape::{BlockId, FunctionId, Role};
use crate::syntax::{Mentions, Param, result_of, without_lifetimes};
use crate::tokens::{Tree, find, starting_at};

/// Calls versions from a function that has the signature of the handler `first`.
pub struct Call<'a> {
    ir: &'a Ir,
    function: FunctionId,
    first: HandlerId,
    this: TokenStream,
    arguments: Vec<Ident>,
}

impl<'a> Call<'a> {
    pub fn new(ir: &'a Ir, function: FunctionId, first: HandlerId, this: TokenStream) -> Self {
        Self { ir, function, first, this, arguments: arguments(&ir.versions[first].canonical) }
    }

    /// The `match` that runs the version for the current state.
    pub fn choice(&self) -> TokenStream {
        let ir = self.ir;
        let this = &self.this;
        let function = self.function;
        let by_block: HashMap<_, _> = ir.handlers_of[function].iter().map(|&id| (ir.handlers[id].block, id)).collect();
        let call = |block: Option<BlockId>| {
            block.and_then(|it| by_block.get(&it)).map_or_else(|| empty(ir, self.first), |&it| self.to(it))
        };
        if ir.shape.functions[function].role == Role::Latent {
            return choose_by(ir, &quote!(__run.state(#this)), |state| ir.running(state, function), call);
        }
        if ir.shape.regions.is_empty() || ir.shape.called_lines(function).len() < 2 {
            return through_lines(ir, function, this, call);
        }
        let (keep, give) = repeatable(ir, &ir.versions[self.first].canonical);
        let calls = through_lines(ir, function, this, |block| {
            let call = call(block);
            quote!({ #give #call })
        });
        quote!({ #keep #calls })
    }

    pub fn to(&self, version: HandlerId) -> TokenStream {
        let ir = self.ir;
        let this = &self.this;
        let first = &ir.versions[self.first].canonical;
        let own = &ir.versions[version].canonical;
        // Whatever the compiler finds wrong with the call, it then shows in the version's signature.
        let at = |span: Span| Span::call_site().located_at(span);
        let bracket = own.paren_token.span.open();
        let arguments = self.arguments.iter().zip(types(own).zip(types(first))).map(|(name, (ty, declared))| {
            // An editor would take a name at the span of a word for a use of that word.
            let nameless = find(ty.to_token_stream(), &mut |tokens, at| tokens[at].punct().is_some());
            let mut name = name.clone();
            name.set_span(name.span().located_at(nameless.map_or(bracket, |token| token.span())));
            self.convert(name.into_token_stream(), own, [Some(ty), Some(declared)], true)
        });
        let path = ir.version_path(Some(ir.handlers[version].block), self.function, at(own.ident.span()));
        let path = starting_at(own.fn_token.span, path);
        let turbofish = turbofish(first);
        let passed = quote_spanned!(at(bracket)=> #turbofish (#this, #(#arguments),*));
        let call = checked_call(ir, [self.first, version], &path, &passed).unwrap_or_else(|| quote!(#path #passed));
        let wait = own.asyncness.map(|_| quote!(.await));
        self.convert(quote!(#call #wait), own, [result_of(own), result_of(first)], false)
    }

    /// Casts a value where the version spells its type otherwise than the first declaration does.
    fn convert(
        &self,
        value: TokenStream,
        version: &Signature,
        types: [Option<&Type>; 2],
        is_to_own: bool,
    ) -> TokenStream {
        if types[0] == types[1] || types[0].map(without_lifetimes) == types[1].map(without_lifetimes) {
            return value;
        }
        let generics = version.generics.params.iter().chain(&self.ir.versions[self.first].canonical.generics.params);
        let mut unnameable = generics.map(|param| Param::of(param).name()).chain(["impl", "!"].map(str::to_owned));
        if unnameable.any(|name| types.iter().flatten().any(|ty| ty.mentions(&name))) {
            return value;
        }
        let view = View::of(self.ir);
        let span = version.ident.span();
        cast(
            self.ir,
            value,
            types.map(|ty| ty.map_or_else(|| quote_spanned!(span=> ()), |ty| view.spell(ty))),
            is_to_own,
        )
    }
}

/// The result of the version that does nothing, for a function with this handler's signature.
pub fn empty(ir: &Ir, first: HandlerId) -> TokenStream {
    let handler = &ir.handlers[first];
    let private = ir.private();
    let value = handler.syntax.result().map_or(quote!(()), |ty| {
        let ty = View::of(ir).spell(ir.namings[handler.naming].ty(ty));
        let span = ty.clone().into_iter().next().map_or_else(Span::call_site, |first| first.span());
        quote_spanned!(span=> <#ty as #private::probe::Empty>::empty())
    });
    if handler.syntax.script == Some(Role::Latent) { quote!(#private::script::Step::Done(#value)) } else { value }
}
