//! The waits themselves, latent calls among them.

use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Expr, ExprMethodCall};

use super::flow::{Flow, keyword_span};
use crate::analyze::kind_of_length;
use crate::diagnostic::in_place;
use crate::script::builder::{Builder, Join, Sink};
use crate::script::graph::{Call, LocalId, LocalKind, Step, Wait, WaitKind};
use crate::script::uses::{Uses, let_bindings, variable};
use crate::script::waits::{Awaited, Written, as_wait};
use crate::shape::Length;
use crate::tokens::{mentions, name_of, text};

impl Builder<'_, '_> {
    pub(super) fn wait(&mut self, expr: &Expr, sink: Sink, after: Join) -> Flow {
        let Some(Written { awaited, seconds, unless }) = as_wait(self.script, expr) else { return Flow::default() };
        let mut conditions = unless.clone();
        let kind = match awaited {
            Awaited::Sleep => WaitKind::Sleep,
            Awaited::Until(condition) => {
                conditions.push(condition);
                WaitKind::Until(self.expression(condition.clone()))
            }
            Awaited::NextUpdate => WaitKind::NextUpdate,
            Awaited::Event(event) => WaitKind::Event(event),
            Awaited::Call(call) => WaitKind::Call(self.call(call, &unless)),
        };
        let is_call = matches!(kind, WaitKind::Call(_));
        let effects =
            self.script.effects(|search| conditions.iter().chain(&seconds).for_each(|it| search.visit_expr(it)));
        // A save always has the length of a wait for an event, and the limit of a call.
        let repeated = seconds.filter(|_| matches!(kind, WaitKind::Sleep | WaitKind::Until(_)));
        let uses = Uses::of(|uses| conditions.iter().chain(&repeated).for_each(|it| uses.visit_expr(it)));
        let wait = Wait {
            kind,
            clues: String::new(),
            span: keyword_span(expr),
            effects,
            may_leave: uses.may_return || !uses.jumps.is_empty(),
            length: seconds.map(|seconds| self.kind_of_length(seconds)),
            seconds: seconds.map(|seconds| self.expression(seconds.clone())),
            can_repeat_length: false,
            result: if let Sink::Value(value) = sink { Some(value) } else { None },
            resume: self.new_piece(),
            after: self.piece_of(after),
        };
        let resume = self.link(wait.resume);
        let after = self.link(wait.after);
        let wait = self.graph.waits.push(wait);
        let current = self.current();
        self.graph.pieces[current].effects.on_object |= is_call;
        self.write(resume, |this| {
            conditions.iter().for_each(|condition| this.note_expression(condition));
            this.graph.waits[wait].can_repeat_length = repeated.is_some_and(|seconds| this.repeat_length(seconds));
            this.link(after);
            vec![Step::Resume(wait)]
        });
        self.graph.pieces[resume].resumes = Some(wait);
        Flow { steps: vec![Step::Arrive(wait)], falls_through: false }
    }

    fn kind_of_length(&self, seconds: &Expr) -> Length {
        let handler = self.script.handler;
        let is_local = |name: &Ident| {
            let name = name_of(name);
            let is_param = handler.syntax.params().iter().any(|param| mentions(param.pat.to_token_stream(), &name));
            is_param || self.local_named(&name).is_some() || self.own_items.contains(&name) || self.script.may_import
        };
        kind_of_length(self.script.model, handler.naming, seconds, &is_local)
    }

    /// Has the present piece read the length's locals, unless one of them cannot last.
    fn repeat_length(&mut self, seconds: &Expr) -> bool {
        let piece = self.current();
        let earlier = self.graph.pieces[piece].reads.len();
        self.note_expression(seconds);
        let is_brief = |&(local, _): &(LocalId, _)| matches!(self.graph.locals[local].kind, LocalKind::Brief(_));
        let can_repeat = !self.graph.pieces[piece].reads[earlier..].iter().any(is_brief);
        if !can_repeat {
            self.graph.pieces[piece].reads.truncate(earlier);
        }
        can_repeat
    }

    fn call(&mut self, call: &ExprMethodCall, unless: &[&Expr]) -> Call {
        let model = self.script.model;
        let receiver = &call.receiver;
        let method = &call.method;
        let function = model.function(method).unwrap_or_default();
        let types = &model.shape.functions[function].signature.params;
        let passed_on = 1 + usize::from(model.shape.context.is_some());
        let mut compiled = Call {
            function,
            callee: quote!(#receiver.#method),
            span: method.span(),
            arguments: Vec::new(),
            passed_on: Vec::new(),
            unless: unless.iter().map(|&condition| self.expression(condition.clone())).collect(),
        };
        let own = self.script.passed_on();
        if call.args.len() != types.len() || types.len() < passed_on {
            let is_left_out = own[..passed_on].iter().any(Option::is_none);
            let advice = if is_left_out { ", and add to this label's parameters what it has to pass on" } else { "" };
            let message =
                format!("`{}` takes `{}`; change this call to match{advice}", name_of(method), types.join(", "));
            let error = in_place(call.paren_token.span.join(), message);
            compiled.arguments = vec![error.clone(); types.len().saturating_sub(passed_on)];
            compiled.passed_on = vec![error; passed_on];
            return compiled;
        }
        for (place, argument) in call.args.iter().enumerate() {
            let from_end = call.args.len() - 1 - place;
            if from_end >= passed_on {
                compiled.arguments.push(self.expression(argument.clone()));
                continue;
            }
            let param = own[passed_on - 1 - from_end].and_then(|param| let_bindings(&param.pat).pop());
            let name = match argument {
                Expr::Reference(syn::ExprReference { expr, .. }) if matches!(**expr, Expr::Unary(_)) => {
                    if let Expr::Unary(it) = &**expr {
                        variable(&it.expr)
                    } else {
                        None
                    }
                }
                _ => variable(argument),
            };
            let is_own = name
                .zip(param)
                .is_some_and(|(name, param)| *name == param.ident && self.local_named(&name_of(name)).is_none());
            compiled.passed_on.push(if is_own {
                argument.to_token_stream()
            } else {
                let what = if from_end + 1 == passed_on { "`dt`" } else { "context" };
                let message = format!(
                    "a latent function always gets the {what} of the present `update`, and not `{}`; name that \
                     parameter of this script, and pass it on as it is",
                    text(argument)
                );
                in_place(argument.to_token_stream().into_iter().next().span(), message)
            });
        }
        compiled
    }
}
