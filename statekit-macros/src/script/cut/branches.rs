//! `if`, `match` and labelled blocks that hold a wait.

use quote::quote;
use syn::{Block, Expr, ExprIf, ExprMatch, Pat};

use super::flow::{Flow, into_block};
use crate::script::builder::{Builder, Enclosing, Join, Sink, located};
use crate::script::graph::{Step, broken};
use crate::script::uses::{Uses, patterns_in};
use crate::script::waits::waits;
use crate::syntax::{Attributes, relaxed};

impl Builder<'_, '_> {
    /// A block after a head, whose patterns declare variables for it.
    fn branch_block(&mut self, patterns: &[&Pat], block: Block, sink: Sink, after: Join, flow: &mut Flow) {
        let mark = self.mark();
        self.branch();
        patterns.iter().for_each(|pattern| _ = self.declare_pattern(pattern));
        let inner = self.block(block, sink, after);
        self.leave(mark);
        flow.steps.push(Step::Braces(inner.steps));
        flow.falls_through |= inner.falls_through;
    }

    pub(super) fn choice(&mut self, mut choice: ExprIf, sink: Sink, after: Join) -> Flow {
        let mut flow = Flow::default();
        // A loop, since a chain of `else if` may be long.
        let last = loop {
            let patterns: Vec<_> = patterns_in(&choice.cond).into_iter().cloned().collect();
            let keyword = choice.if_token;
            let condition = self.expression(*choice.cond);
            flow.steps.push(Step::Code(quote!(#keyword #condition)));
            self.branch_block(&patterns.iter().collect::<Vec<_>>(), choice.then_branch, sink, after, &mut flow);
            match choice.else_branch.map(|(_, otherwise)| *otherwise) {
                Some(Expr::If(next)) if !waits(self.script, &next.cond) => choice = next,
                last => break last,
            }
            flow.steps.push(Step::Code(quote!(else)));
        };
        if last.is_some() || sink != Sink::Discard {
            flow.steps.push(Step::Code(quote!(else)));
            let block = last.map_or_else(
                || Block { brace_token: syn::token::Brace(choice.if_token.span), stmts: Vec::new() },
                into_block,
            );
            self.branch_block(&[], block, sink, after, &mut flow);
        } else {
            flow.falls_through = true;
        }
        flow
    }

    pub(super) fn arms(&mut self, choice: ExprMatch, sink: Sink, after: Join) -> Flow {
        let keyword = choice.match_token;
        let value = self.expression(*choice.expr);
        let mut arms = Flow::default();
        for syn::Arm { attrs, mut pat, body, .. } in choice.arms {
            self.note(Uses::of(|uses| uses.arm_head(&pat)));
            let mut patterns = vec![pat.clone()];
            if let Pat::Guard(guarded) = &mut pat {
                patterns.extend(patterns_in(&guarded.guard).into_iter().cloned());
                self.take_guard(&mut guarded.guard);
            }
            arms.steps.push(Step::Code(quote!(#(#attrs)* #pat =>)));
            self.lints.push(attrs.lints().map(relaxed).collect());
            self.branch_block(&patterns.iter().collect::<Vec<_>>(), into_block(*body), sink, after, &mut arms);
            self.lints.pop();
        }
        Flow {
            steps: vec![Step::Code(quote!(#keyword #value)), Step::Braces(arms.steps)],
            falls_through: arms.falls_through,
        }
    }

    pub(super) fn labelled(&mut self, block: syn::ExprBlock, sink: Sink, after: Join) -> Flow {
        let Some(label) = block.label else {
            let inner = self.block(block.block, sink, after);
            return Flow { steps: vec![Step::Braces(inner.steps)], ..inner };
        };
        let written_in = Some(self.current());
        self.enclosing.push(Enclosing {
            label: Some(label.clone()),
            head: None,
            after,
            sink,
            span: label.colon_token.span,
            written_in,
            is_left_there: false,
        });
        let mut inner = self.block(block.block, sink, after);
        let is_left = self.enclosing.pop().is_some_and(|enclosing| enclosing.is_left_there);
        if sink == Sink::Discard || !is_left {
            return Flow {
                steps: vec![Step::Code(quote!(#label)), Step::Braces(inner.steps)],
                falls_through: inner.falls_through || is_left,
            };
        }
        // Only a `break` gives the block a value: its tail has been delivered already.
        let value = located(broken(), label.colon_token.span);
        inner.steps.push(if inner.falls_through { self.goto(after) } else { Step::Finish });
        let steps = vec![
            Step::Code(quote!(let #value = #label)),
            Step::Braces(inner.steps),
            Step::Code(quote!(;)),
            self.deliver(sink, quote!(#value)),
        ];
        Flow { steps, falls_through: sink != Sink::Return }
    }
}
