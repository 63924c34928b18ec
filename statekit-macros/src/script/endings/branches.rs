//! Carries what is owed along each path through branches, loops and jumps.

use std::mem;

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit::Visit;
use syn::{BinOp, Expr, ExprIf, ExprMatch, Pat};

use super::ledger::{Endings, Head, Loans, Loop, as_block, join, verbatim};
use crate::shape::Lending;

impl Endings<'_, '_> {
    pub(super) fn choice(&mut self, mut choice: &mut ExprIf) -> Lending {
        let mut at_end = Vec::new();
        let mut lending = Lending::Plain;
        // A loop, since a chain of `else if` may be long.
        loop {
            let mut head = Head::default();
            self.condition(&mut choice.cond, &mut head);
            let failed = self.debts.clone();
            lending = lending.max(self.block(&mut choice.then_branch, head));
            join(&mut at_end, mem::replace(&mut self.debts, failed));
            let Some((_, otherwise)) = &mut choice.else_branch else { break };
            if matches!(**otherwise, Expr::If(_)) {
                self.pay_before(otherwise);
            }
            match &mut **otherwise {
                Expr::If(next) => choice = next,
                last => {
                    lending = lending.max(self.expr(last));
                    break;
                }
            }
        }
        join(&mut self.debts, at_end);
        lending
    }

    pub(super) fn arms(&mut self, choice: &mut ExprMatch) -> Lending {
        let of_value = self.matched(&choice.arms.iter().map(|arm| &arm.pat).collect::<Vec<_>>(), &mut choice.expr);
        let loans = self.loans(&choice.expr, of_value);
        let mut at_end = Vec::new();
        let mut lending = Lending::Plain;
        for arm in &mut choice.arms {
            let mut unmatched = self.debts.clone();
            let mut head = Head { bindings: Self::bound_by(&arm.pat, &choice.expr, &loans), ..Head::default() };
            if let Pat::Guard(guarded) = &mut arm.pat {
                // While a guard runs, the value that is being matched is alive.
                let tests = if of_value < Lending::Borrow { self.pay(false) } else { TokenStream::new() };
                let aside = mem::take(&mut self.debts);
                self.condition(&mut guarded.guard, &mut head);
                if !tests.is_empty() {
                    let left = Box::new(Expr::Verbatim(quote!({ #tests true })));
                    let right = Box::new(mem::replace(&mut *guarded.guard, Expr::PLACEHOLDER));
                    *guarded.guard = Expr::Binary(syn::ExprBinary {
                        attrs: Vec::new(),
                        left,
                        op: BinOp::And(Default::default()),
                        right,
                    });
                }
                join(&mut self.debts, aside);
                join(&mut unmatched, self.debts.clone());
            }
            if !self.debts.is_empty() || self.script.effects(|search| search.visit_expr(&arm.body)).any() {
                lending = lending.max(self.block(as_block(&mut arm.body), head));
            }
            join(&mut at_end, mem::replace(&mut self.debts, unmatched));
        }
        self.debts = at_end;
        lending
    }

    /// A block or a loop, which `break` can leave.
    pub(super) fn enclosed(&mut self, expr: &mut Expr) -> Lending {
        let (label, iterator) = match expr {
            Expr::ForLoop(each) => (each.label.clone(), self.expr(&mut each.expr)),
            Expr::Block(syn::ExprBlock { label, .. })
            | Expr::Loop(syn::ExprLoop { label, .. })
            | Expr::While(syn::ExprWhile { label, .. }) => (label.clone(), Lending::Plain),
            _ => return Lending::Plain,
        };
        let is_loop = !matches!(expr, Expr::Block(_));
        self.loops.push(Loop {
            label: label.map(|label| label.name),
            is_loop,
            at_break: Vec::new(),
            at_continue: Vec::new(),
        });
        let mut lending = Lending::Plain;
        let mut at_end = Vec::new();
        let body = match expr {
            Expr::ForLoop(each) => {
                at_end.clone_from(&self.debts);
                let bindings = Self::bound_by(&each.pat, &Expr::PLACEHOLDER, &Loans::new());
                self.round(&mut each.body, Head { bindings, iterator: self.loans(&each.expr, iterator) });
                Some(&mut each.body)
            }
            Expr::While(repeat) => {
                let mut head = Head::default();
                self.condition(&mut repeat.cond, &mut head);
                at_end.clone_from(&self.debts);
                self.round(&mut repeat.body, head);
                Some(&mut repeat.body)
            }
            Expr::Loop(repeat) => {
                self.round(&mut repeat.body, Head::default());
                Some(&mut repeat.body)
            }
            Expr::Block(block) => {
                lending = self.block(&mut block.block, Head::default());
                None
            }
            _ => None,
        };
        let Some(Loop { at_break, at_continue, .. }) = self.loops.pop() else { return lending };
        join(&mut at_end, at_break);
        join(&mut at_end, self.debts.clone());
        join(&mut at_end, at_continue.clone());
        if let Some(body) = body.filter(|_| iterator < Lending::Borrow) {
            self.debts = at_continue;
            let tests = self.pay(false);
            body.stmts.splice(0..0, (!tests.is_empty()).then(|| verbatim(tests)));
        }
        self.debts = at_end;
        lending
    }

    pub(super) fn jump(&mut self, expr: &mut Expr) -> Lending {
        self.operands(expr);
        let (label, is_break) = match expr {
            Expr::Break(leave) => (leave.label.clone(), true),
            Expr::Continue(again) => (again.label.clone(), false),
            _ => {
                self.debts.clear();
                return Lending::Plain;
            }
        };
        if !is_break {
            self.pay_before(expr);
        }
        let debts = mem::take(&mut self.debts);
        if let Some(target) =
            self.loops.iter_mut().rfind(|it| if label.is_some() { it.label == label } else { it.is_loop })
        {
            join(if is_break { &mut target.at_break } else { &mut target.at_continue }, debts);
        }
        Lending::Plain
    }
}
