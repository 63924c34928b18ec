//! Goes through tokens, and hands each thing that is ours to the rule for it.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::rewriter::{Replacement, Rewriter, macro_input};
use crate::analyze::Handler;
use crate::lower::ir::Body;
use crate::script::SUPER;
use crate::tokens::{Tree, group, is_member, starts_with, trees};

impl Rewriter<'_> {
    /// The handler's inner attributes, and its body. A script's is left for the script compiler.
    pub fn body(&mut self, handler: &Handler, has_prelude: bool) -> (TokenStream, Body) {
        let tokens = trees(handler.syntax.body.stream());
        let attributes = tokens.chunks_exact(3).take_while(|attribute| starts_with(attribute, "#!")).count();
        let (attributes, statements) = tokens.split_at(3 * attributes);
        let body = match handler.syntax.script {
            Some(_) => Body::Unparsed(quote!(#(#statements)*)),
            None => {
                let statements =
                    self.changed_trees(statements).or_else(|| has_prelude.then(|| quote!(#(#statements)*)));
                statements.map_or(Body::AsWritten, Body::Statements)
            }
        };
        (quote!(#(#attributes)*), body)
    }

    pub fn rewrite(&mut self, code: &mut TokenStream) {
        if let Some(changed) = self.changed(code.clone()) {
            *code = changed;
        }
    }

    /// `None` if the tokens stay as they are.
    pub(super) fn changed(&mut self, code: TokenStream) -> Option<TokenStream> {
        self.changed_trees(&trees(code))
    }

    pub(super) fn rewritten(&mut self, tokens: &[TokenTree]) -> TokenStream {
        self.changed_trees(tokens).unwrap_or_else(|| quote!(#(#tokens)*))
    }

    fn changed_trees(&mut self, tokens: &[TokenTree]) -> Option<TokenStream> {
        let (mut out, mut copied, mut at) = (TokenStream::new(), 0, 0);
        while at < tokens.len() {
            let Some((length, replacement)) = self.replacement(tokens, at) else {
                at += 1;
                continue;
            };
            out.extend(tokens[copied..at].iter().cloned());
            out.extend([replacement]);
            at += length;
            copied = at;
        }
        (copied > 0).then(|| {
            out.extend(tokens[copied..].iter().cloned());
            out
        })
    }

    fn replacement(&mut self, tokens: &[TokenTree], at: usize) -> Option<Replacement> {
        let (before, rest) = tokens.split_at(at);
        match &rest[0] {
            TokenTree::Group(inner) => self.inside(before, inner),
            TokenTree::Ident(_) if is_member(before) => None,
            TokenTree::Ident(word) => match word.to_string().as_str() {
                "self" => self
                    .goto_call(rest)
                    .or_else(|| self.call_without_stack(rest))
                    .or_else(|| self.misplaced_latent_call(rest)),
                "super" | SUPER => self.inherited_call(rest),
                "global" if !self.handler?.global_is_variable => self.inherited_call(rest),
                "jump" | "restart" => self.label_macro(word, macro_input(rest)?),
                "at" => self.at_macro(word, macro_input(rest)?, false),
                "start_timer" | "stop_timer" | "time_left" | "enable" | "disable" => {
                    self.timer_macro(word, macro_input(rest)?)
                }
                "sleep" | "until" | "next_update" => self.misplaced_wait(rest),
                _ => None,
            },
            TokenTree::Punct(_) => self.other_await(rest),
            TokenTree::Literal(_) => None,
        }
    }

    fn inside(&mut self, before: &[TokenTree], inner: &Group) -> Option<Replacement> {
        let (handler, in_async) = (self.handler, self.in_async);
        let statement = before.iter().rev().take_while(|token| !token.is_punct(';'));
        self.in_async |= statement.clone().take(8).any(|token| token.is("async"));
        // In a nested function, `self` is not the handler's.
        if inner.delimiter() == proc_macro2::Delimiter::Brace && handler.is_some() {
            let head = &before[before.len() - statement.take_while(|token| token.braces().is_none()).count()..];
            self.handler =
                handler.filter(|_| !head.windows(2).any(|pair| pair[0].is("fn") && pair[1].ident().is_some()));
        }
        let changed = self.changed(inner.stream());
        (self.handler, self.in_async) = (handler, in_async);
        Some((1, group(inner.delimiter(), inner.span(), changed?).into_token_stream()))
    }
}
