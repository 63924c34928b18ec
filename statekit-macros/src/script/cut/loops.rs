//! Loops that hold a wait, and the counters of `for`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprForLoop, Pat, RangeLimits, Type};

use super::flow::Flow;
use crate::diagnostic::in_place;
use crate::script::builder::{Builder, Enclosing, Join, Sink, located};
use crate::script::graph::{LocalId, LocalKind, Step, Width};
use crate::script::uses::{bindings, variable};
use crate::syntax::last_segment;
use crate::tokens::{local, name_of};

impl Builder<'_, '_> {
    pub(super) fn repeat(
        &mut self,
        label: Option<syn::Label>,
        body: Block,
        span: Span,
        sink: Sink,
        after: Join,
    ) -> Flow {
        let head = self.new_join();
        let enter = self.goto(head);
        let piece = self.piece_of(head);
        self.enclosing.push(Enclosing {
            label,
            head: Some(piece),
            after,
            sink,
            span,
            written_in: None,
            is_left_there: false,
        });
        self.write(piece, |this| this.round(body, head));
        self.enclosing.pop();
        Flow { steps: vec![enter], falls_through: false }
    }

    fn round(&mut self, body: Block, next: Join) -> Vec<Step> {
        let body = self.block(body, Sink::Discard, next);
        [Step::Braces(body.steps)].into_iter().chain(body.falls_through.then(|| self.goto(next))).collect()
    }

    pub(super) fn count(&mut self, each: ExprForLoop, after: Join) -> Flow {
        let mut iterator = *each.expr;
        while let Expr::Paren(inner) = iterator {
            iterator = *inner.expr;
        }
        let rounds = self.constant_rounds(&iterator);
        let (range, is_inclusive, width) = match &iterator {
            Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), limits, .. }) => {
                let width = match [start, end] {
                    bounds if bounds.iter().all(|it| self.is_constant(it)) => {
                        Width::Between(quote!(#start), quote!(#end))
                    }
                    bounds if bounds.iter().any(|it| self.has_32_bits(it)) => Width::Bits32,
                    _ => Width::Bits64,
                };
                let is_inclusive = matches!(limits, RangeLimits::Closed(_));
                (self.expression(iterator), is_inclusive, width)
            }
            _ => {
                let message = "a `for` loop that waits must count over `a..b` or `a..=b`, whose progress can be saved; \
                               write `for index in 0..items.len()`, and take `items[index]` inside";
                (in_place(iterator.to_token_stream().into_iter().next().span(), message), false, Width::Bits64)
            }
        };
        let mark = self.mark();
        let pattern = *each.pat;
        let after_loop = self.piece_of(after);
        let name = located(local(&format!("counter_{}", self.graph.locals.len())), each.in_token.span);
        let variable = bindings(&pattern).first().map_or("_".to_owned(), |binding| name_of(&binding.ident));
        let counter = self.declare(&name, false, LocalKind::Counter { width, variable, rounds }, false);
        self.graph.locals[counter].is_guard = false;
        let round = self.new_piece();
        let next = self.new_join();
        let start = Step::Count { counter, range, is_inclusive, round: self.link(round), after: self.link(after_loop) };

        let head = Some(self.piece_of(next));
        self.enclosing.push(Enclosing {
            label: each.label,
            head,
            after,
            sink: Sink::Discard,
            span: each.for_token.span,
            written_in: None,
            is_left_there: false,
        });
        self.write(round, |this| {
            let mark = this.mark();
            this.read(counter, name.span());
            match &pattern {
                Pat::Ident(it) if it.mutability.is_none() && it.by_ref.is_none() => {
                    _ = this.declare(&it.ident, false, LocalKind::Counted(counter), true)
                }
                _ => _ = this.declare_pattern(&pattern),
            }
            let mut steps = vec![Step::Let(quote!(let #pattern = #name.current;), this.local_named_by(&pattern))];
            steps.extend(this.round(each.body, next));
            this.leave(mark);
            steps
        });
        self.enclosing.pop();
        let following = self.piece_of(next);
        self.write(following, |this| {
            this.read(counter, name.span());
            vec![Step::CountOn { counter, round: this.link(round), after: this.link(after_loop) }]
        });
        self.leave(mark);
        Flow { steps: vec![start], falls_through: false }
    }

    fn constant_rounds(&self, iterator: &Expr) -> [Option<TokenStream>; 2] {
        let Expr::Range(syn::ExprRange { start, end, limits, .. }) = iterator else { return [None, None] };
        [(start, 0), (end, i64::from(matches!(limits, RangeLimits::HalfOpen(_))))].map(|(bound, beyond)| {
            let bound = bound.as_ref().filter(|bound| self.is_constant(bound))?;
            Some(quote!((#bound as ::core::primitive::i128 as ::core::primitive::i64).wrapping_sub(#beyond)))
        })
    }

    fn local_named_by(&self, pattern: &Pat) -> Vec<LocalId> {
        bindings(pattern).iter().filter_map(|binding| self.local_named(&name_of(&binding.ident))).collect()
    }

    /// Whether it is a literal, or a name in capitals that means the same outside the script.
    fn is_constant(&self, bound: &Expr) -> bool {
        let script = self.script;
        let name = variable(bound).map(name_of);
        let naming = &script.model.namings[script.handler.naming];
        match (bound, name) {
            (Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(_), .. }), _) => true,
            (Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }), _) => self.is_constant(expr),
            (_, Some(name)) => {
                let is_param =
                    script.model.header.all_params().any(|param| naming.reversed().param(param).name() == name);
                let is_declared = self.local_named(&name).is_some() || self.own_items.contains(&name);
                !name.contains(char::is_lowercase) && !is_param && !is_declared && !script.may_import
            }
            _ => false,
        }
    }

    /// Whether the expression plainly has an integer type of at most 32 bits.
    fn has_32_bits(&self, bound: &Expr) -> bool {
        let is_narrow = |name: &str| ["i8", "i16", "i32", "u8", "u16", "u32"].contains(&name);
        let is_narrow_type = |ty: &Type| last_segment(ty).is_some_and(|(name, _)| is_narrow(&name.to_string()));
        match bound {
            Expr::Cast(cast) => is_narrow_type(&cast.ty),
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => is_narrow(number.suffix()),
            _ => {
                let local = variable(bound).and_then(|name| self.local_named(&name_of(name)));
                local.is_some_and(
                    |local| matches!(&self.graph.locals[local].kind, LocalKind::Typed(ty) if is_narrow_type(ty)),
                )
            }
        }
    }
}
