//! Goes through tokens, and hands each thing that is ours to the rule for it.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ExprClosure;
use syn::parse::{ParseStream, Parser};

use super::rewriter::{Replacement, Rewriter, if_users_own, macro_input};
use crate::analyze::Handler;
use crate::lower::ir::Body;
use crate::script::SUPER;
use crate::syntax::OwnMacro;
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
        let mut out = TokenStream::new();
        let mut copied = 0;
        let mut at = 0;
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
                "async" => self.real_async(rest),
                "sleep" | "until" | "next_update" => self.misplaced_wait(rest),
                _ => self.own_macro(OwnMacro::named(word)?, word, rest),
            },
            TokenTree::Punct(_) => self.other_await(rest),
            TokenTree::Literal(_) => None,
        }
    }

    fn own_macro(&mut self, own: OwnMacro, name: &Ident, tokens: &[TokenTree]) -> Option<Replacement> {
        let input = macro_input(tokens)?;
        let expression = match (own, self.handler) {
            (OwnMacro::At, _) => self.at_macro(name, input),
            (OwnMacro::Called, _) => return Some(self.misplaced_event(name, input, &tokens[3..])),
            (_, None) => {
                let advice = "use it in a function of the class that takes `self`";
                Err((name.span(), format!("`{name}!` needs the object; {advice}{}", if_users_own(name))))
            }
            (OwnMacro::Jump | OwnMacro::Restart, Some(handler)) => self.label_macro(handler, name, input),
            (OwnMacro::OfFunction, Some(handler)) => self.timer_macro(handler, name, input),
        };
        Some((3, expression.unwrap_or_else(|(span, message)| self.refuse(span, message))))
    }

    /// An `async` block, closure or function, in which `.await` means what it always does.
    fn real_async(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        let closure = |input: ParseStream| input.parse::<ExprClosure>().and_then(|_| input.parse::<TokenStream>());
        let is_closure = tokens.iter().find(|it| !it.is_any(&["async", "move"]))?.is_punct('|');
        let length = if is_closure {
            tokens.len().checked_sub(trees(closure.parse2(quote!(#(#tokens)*)).ok()?).len())?
        } else {
            tokens.iter().position(|token| token.braces().is_some() || token.is_punct(';'))? + 1
        };
        let (keyword, rest) = tokens[..length].split_first()?;
        let outer = std::mem::replace(&mut self.in_async, true);
        let rest = self.rewritten(rest);
        self.in_async = outer;
        Some((length, quote!(#keyword #rest)))
    }

    fn inside(&mut self, before: &[TokenTree], inner: &Group) -> Option<Replacement> {
        let handler = self.handler;
        let statement = before.iter().rev().take_while(|token| !token.is_punct(';'));
        // In a nested function, `self` is not the handler's.
        if inner.delimiter() == proc_macro2::Delimiter::Brace && handler.is_some() {
            let head = &before[before.len() - statement.take_while(|token| token.braces().is_none()).count()..];
            self.handler =
                handler.filter(|_| !head.windows(2).any(|pair| pair[0].is("fn") && pair[1].ident().is_some()));
        }
        let changed = self.changed(inner.stream());
        self.handler = handler;
        Some((1, group(inner.delimiter(), inner.span(), changed?).into_token_stream()))
    }
}
