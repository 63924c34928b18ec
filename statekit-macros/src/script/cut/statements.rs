//! Takes the first wait out of a statement, so that the rest of it runs on the value.

use std::mem;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprIf, ExprMatch, Pat, Stmt, Type, parse_quote, parse_quote_spanned};

use super::flow::{Flow, into_block, keyword_span};
use crate::script::builder::{Builder, Join, Sink, located};
use crate::script::graph::{LocalKind, Step, ValueId, carrier};
use crate::script::macros;
use crate::script::uses::variable;
use crate::script::waits::{core, first_part_mut, waits};
use crate::tokens::{local, name_of};

/// Whether a branch ends in a value that may get its type only from the other branches, as `None` does.
fn needs_other_branches(expr: &Expr) -> bool {
    let of_block =
        |block: &Block| matches!(block.stmts.last(), Some(Stmt::Expr(tail, None)) if needs_other_branches(tail));
    match expr {
        Expr::Block(block) => of_block(&block.block),
        Expr::If(choice) => {
            of_block(&choice.then_branch) || choice.else_branch.as_ref().is_some_and(|(_, it)| needs_other_branches(it))
        }
        Expr::Match(choice) => choice.arms.iter().any(|arm| needs_other_branches(&arm.body)),
        Expr::Macro(call) => !macros::diverges(&call.mac),
        _ => matches!(expr, Expr::Call(_) | Expr::Path(_)),
    }
}

/// The tuple keeps the type that is expected from reaching the call, so the value is coerced like any other.
fn carried(value: ValueId, span: Span) -> Expr {
    let run = located(local("run"), span);
    let carrier = located(carrier(value), span);
    Expr::Verbatim(quote_spanned!(Span::call_site().located_at(span)=> (#run.carried(&mut #carrier),).0))
}

impl Builder<'_, '_> {
    /// If the expression first takes the value of something that waits, does that, and leaves the value in its place.
    /// `ty` is the written type of the whole expression, to which each of its branches is coerced.
    fn hoist(&mut self, expr: &mut Expr, ty: Option<&Type>, after: Join) -> Option<Flow> {
        let has_branches = matches!(expr, Expr::If(_) | Expr::Match(_) | Expr::Block(_) | Expr::Loop(_));
        waits(self.script, core(expr)).then(|| {
            self.keep_order(expr);
            let first = core(expr);
            let ty = ty.filter(|ty| has_branches && matches!(self.kind_of(ty), LocalKind::Typed(_)));
            let value = self.graph.values.push(ty.cloned());
            let span = keyword_span(first);
            self.value(mem::replace(first, carried(value, span)), Sink::Value(value), after).0
        })
    }

    /// A statement that holds a wait. Gives what is left of it to do after its first wait, if anything is.
    pub(super) fn waiting(&mut self, mut statement: Stmt, sink: Sink, after: Join) -> (Flow, Option<Stmt>) {
        let flow = match &mut statement {
            Stmt::Local(syn::Local { init: Some(init), pat, .. }) => {
                self.hoist(&mut init.expr, if let Pat::Type(typed) = pat { Some(&typed.ty) } else { None }, after)
            }
            Stmt::Expr(expr, semicolon) => {
                let needs_type = sink == Sink::Discard && semicolon.is_some() && needs_other_branches(expr);
                let is_value_of_wait = sink == Sink::Return && matches!(expr, Expr::Await(_));
                let is_operand = !std::ptr::eq::<Expr>(core(expr), expr);
                match expr {
                    _ if needs_type || is_value_of_wait || is_operand => self.hoist(expr, None, after),
                    Expr::If(ExprIf { cond: head, .. }) | Expr::Match(ExprMatch { expr: head, .. }) => {
                        self.hoist(head, None, after)
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        match (flow, statement) {
            (Some(flow), Stmt::Expr(taken @ Expr::Verbatim(_), Some(_))) => {
                (flow, Some(Stmt::Expr(Expr::Verbatim(quote!(let _ = #taken;)), None)))
            }
            (Some(flow), statement) => (flow, Some(statement)),
            (None, Stmt::Local(declaration)) => (self.let_else(declaration), None),
            (None, Stmt::Expr(expr, _)) => self.value(expr, sink, after),
            (None, statement) => (Flow { steps: vec![self.plain(statement, sink)], falls_through: true }, None),
        }
    }

    fn let_else(&mut self, mut declaration: syn::Local) -> Flow {
        let otherwise = declaration.init.as_mut().and_then(|init| init.diverge.take());
        let pattern = declaration.pat;
        let attributes = declaration.attrs;
        let value = declaration.init.map(|init| self.expression(*init.expr));
        self.branch();
        let otherwise = otherwise.map(|(keyword, block)| self.diverging(into_block(*block), keyword.span));
        let locals = self.declare_let(&pattern, true);
        let steps = vec![
            Step::Code(quote!(#[allow(unused_mut)] #(#attributes)* let #pattern = #value else)),
            Step::Braces(otherwise.unwrap_or_default()),
            Step::Code(quote!(;)),
            Step::Let(TokenStream::new(), locals),
        ];
        Flow { steps, falls_through: true }
    }

    /// A block that never ends, which the compiler checks by the type of its value.
    fn diverging(&mut self, block: Block, span: Span) -> Vec<Step> {
        let value = self.graph.values.push(Some(parse_quote!(::core::convert::Infallible)));
        let end = self.new_join();
        let mut flow = self.block(block, Sink::Value(value), end);
        flow.steps.extend(flow.falls_through.then(|| self.goto(end)));
        if let Some(end) = self.reached(end) {
            let never = carried(value, span);
            self.write(end, |_| vec![Step::Code(quote!(match #never {};))]);
        }
        flow.steps
    }

    /// Whether the expression is the same place before a wait and after it.
    fn is_fixed(&self, place: &Expr) -> bool {
        let is_fixed_index = |index: &Expr| match variable(index).and_then(|name| self.local_named(&name_of(name))) {
            Some(local) => !self.graph.locals[local].is_mutable,
            None => matches!(index, Expr::Lit(_) | Expr::Path(_)),
        };
        match place {
            Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Paren(syn::ExprParen { expr: inner, .. })
            | Expr::Unary(syn::ExprUnary { expr: inner, .. }) => self.is_fixed(inner),
            Expr::Index(item) => self.is_fixed(&item.expr) && is_fixed_index(&item.index),
            _ => matches!(place, Expr::Path(_)),
        }
    }

    /// In `place += wait.await` the wait comes first. So it does in Rust only for primitives, which this asks for.
    fn keep_order(&self, expr: &mut Expr) {
        if let Expr::Binary(assignment) = expr
            && !self.is_fixed(&assignment.left)
        {
            let span = Span::call_site().located_at(assignment.op.span());
            let run = located(local("run"), span);
            let place = &assignment.left;
            *assignment.left = parse_quote_spanned!(span=> *#run.assigned(&mut #place));
        }
        first_part_mut(expr).into_iter().for_each(|part| self.keep_order(part));
    }

    /// An expression that holds a wait, other than in its first part.
    fn value(&mut self, expr: Expr, sink: Sink, after: Join) -> (Flow, Option<Stmt>) {
        let head_waits = matches!(&expr, Expr::If(ExprIf { cond: head, .. }) | Expr::Match(ExprMatch { expr: head, .. }) if waits(self.script, head));
        let span = keyword_span(&expr);
        let flow = match expr {
            _ if head_waits => {
                let inner = self.block(into_block(expr), sink, after);
                Flow { steps: vec![Step::Braces(inner.steps)], ..inner }
            }
            Expr::If(choice) => self.choice(choice, sink, after),
            Expr::Match(choice) => self.arms(choice, sink, after),
            Expr::Block(block) => self.labelled(block, sink, after),
            Expr::Loop(repeat) => self.repeat(repeat.label, repeat.body, span, sink, after),
            Expr::While(repeat) => {
                let cond = repeat.cond;
                let body = repeat.body;
                let label = &repeat.label.as_ref().map(|label| label.name.clone());
                let leave = Stmt::Expr(
                    Expr::Break(syn::ExprBreak {
                        attrs: Vec::new(),
                        break_token: Default::default(),
                        label: label.clone(),
                        expr: None,
                    }),
                    Some(Default::default()),
                );
                let otherwise = syn::ExprBlock {
                    attrs: Vec::new(),
                    label: None,
                    block: Block { brace_token: Default::default(), stmts: vec![leave] },
                };
                let round = ExprIf {
                    attrs: Vec::new(),
                    if_token: syn::Token![if](repeat.while_token.span),
                    cond,
                    then_branch: body,
                    else_branch: Some((Default::default(), Box::new(Expr::Block(otherwise)))),
                };
                self.repeat(repeat.label, into_block(Expr::If(round)), span, sink, after)
            }
            Expr::ForLoop(each) => {
                return (
                    self.count(each, after),
                    (sink != Sink::Discard).then(|| {
                        Stmt::Expr(Expr::Verbatim(quote_spanned!(Span::call_site().located_at(span)=> ())), None)
                    }),
                );
            }
            _ => self.wait(&expr, sink, after),
        };
        (flow, None)
    }
}
