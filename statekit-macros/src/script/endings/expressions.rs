//! What an expression owes, and what its value lends.

use std::mem;

use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Member, UnOp};

use super::ledger::{Endings, Head, join};
use crate::script::debts::Debt;
use crate::script::effects::{assigned_fields, is_self, own_field};
use crate::script::uses::{Uses, patterns_in, variable};
use crate::shape::Lending;
use crate::tokens::name_of;

impl Endings<'_, '_> {
    /// While later operands are evaluated, one that may be a borrow is still alive. So what it owes is put aside.
    pub(super) fn operand(&mut self, operand: &mut Expr, aside: &mut Vec<Debt>) -> Lending {
        let lending = self.expr(operand);
        if lending >= Lending::Unseen {
            join(aside, mem::take(&mut self.debts));
        }
        lending
    }

    /// Gives the most that any part of the expression lends.
    pub(super) fn operands(&mut self, expr: &mut Expr) -> Lending {
        struct Operands<'e, 's, 'a>(&'e mut Endings<'s, 'a>, Vec<Debt>, Lending);

        impl VisitMut for Operands<'_, '_, '_> {
            fn visit_expr_mut(&mut self, operand: &mut Expr) {
                self.2 = self.2.max(self.0.operand(operand, &mut self.1));
            }

            fn visit_type_mut(&mut self, _: &mut syn::Type) {}
        }

        let mut operands = Operands(self, Vec::new(), Lending::Plain);
        visit_mut::visit_expr_mut(&mut operands, expr);
        let Operands(_, aside, lending) = operands;
        join(&mut self.debts, aside);
        lending
    }

    /// What a reference to this place would lend.
    pub(super) fn place(&mut self, place: &mut Expr) -> Lending {
        match place {
            _ if own_field(place).is_some() => Lending::Borrow,
            Expr::Field(field) => self.place(&mut field.base),
            Expr::Paren(inner) => self.place(&mut inner.expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => self.place(&mut unary.expr),
            Expr::Index(index) => {
                let lending = self.place(&mut index.expr);
                let aside = mem::take(&mut self.debts);
                self.expr(&mut index.index);
                join(&mut self.debts, aside);
                lending
            }
            _ => self.expr(place),
        }
    }

    pub(super) fn expr(&mut self, expr: &mut Expr) -> Lending {
        match expr {
            Expr::Path(_) if is_self(expr) => {
                self.owe(None);
                Lending::Borrow
            }
            Expr::Path(_) if variable(expr).is_some_and(|name| self.is_holder(&name_of(name))) => Lending::Borrow,
            Expr::Field(_) if own_field(expr).is_some() => Lending::Plain,
            Expr::Field(syn::ExprField { member: Member::Unnamed(_), base, .. }) if own_field(base).is_none() => {
                self.expr(base)
            }
            Expr::Field(_) | Expr::Index(_) | Expr::Unary(syn::ExprUnary { op: UnOp::Deref(_), .. }) => {
                self.place(expr).min(Lending::Opaque)
            }
            Expr::Reference(reference) => self.reference(reference),
            Expr::Assign(assign) => self.assignment(assign),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Call(_) => self.call(expr),
            Expr::Macro(call) => self.macro_call(&mut call.mac),
            Expr::Closure(_) | Expr::Async(_) => self.closure(expr),
            Expr::Const(_) => Lending::Plain,
            Expr::Let(test) => self.matched(&[&test.pat], &mut test.expr),
            Expr::If(choice) => self.choice(choice),
            Expr::Match(choice) => self.arms(choice),
            Expr::Unsafe(block) => self.block(&mut block.block, Head::default()),
            Expr::Block(_) | Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => self.enclosed(expr),
            Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => self.jump(expr),
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => self.lazy(lazy),
            Expr::Binary(_) | Expr::Unary(_) | Expr::Cast(_) => self.operands(expr).min(Lending::Plain),
            _ => self.operands(expr),
        }
    }

    /// Of a chain of `let`s, gives the most that any lends.
    fn lazy(&mut self, lazy: &mut syn::ExprBinary) -> Lending {
        let of_lets = |expr: &Expr, lending| if patterns_in(expr).is_empty() { Lending::Plain } else { lending };
        let left = self.expr(&mut lazy.left);
        let left = of_lets(&lazy.left, left);
        let skipped = if left >= Lending::Unseen { mem::take(&mut self.debts) } else { self.debts.clone() };
        let right = self.expr(&mut lazy.right);
        join(&mut self.debts, skipped);
        left.max(of_lets(&lazy.right, right))
    }

    fn reference(&mut self, reference: &mut syn::ExprReference) -> Lending {
        let mut root = &*reference.expr;
        while let Expr::Field(syn::ExprField { base, .. }) | Expr::Index(syn::ExprIndex { expr: base, .. }) = root {
            root = base;
        }
        if reference.mutability.is_none() && is_self(root) {
            self.place(&mut reference.expr);
            return Lending::Plain;
        }
        own_field(&reference.expr).cloned().inspect(|field| self.lend(field));
        self.place(&mut reference.expr)
    }

    fn assignment(&mut self, assign: &mut syn::ExprAssign) -> Lending {
        let mut aside = Vec::new();
        let lending = self.operand(&mut assign.right, &mut aside);
        self.place(&mut assign.left);
        join(&mut self.debts, aside);
        if let Some(name) = variable(&assign.left).map(name_of).filter(|_| lending == Lending::Borrow)
            && let Some(depth) = self.scopes.iter().rposition(|scope| scope.has_declared(&name))
            && let Some(holder) = self.until_last_use(depth, self.scopes[depth].cursor, &name)
        {
            self.hold(&holder, |debt| !debt.is_loan);
        }
        assigned_fields(&assign.left).into_iter().for_each(|field| self.owe(Some(field)));
        Lending::Plain
    }

    /// A `return` in it would not end the script, so it runs to its end, as a function would.
    fn closure(&mut self, closure: &Expr) -> Lending {
        let effects = self.script.effects(|search| search.visit_expr(closure));
        let takes_holder =
            Uses::of(|uses| uses.visit_expr(closure)).names.iter().any(|used| self.is_holder(&used.name));
        self.owe_for(&effects);
        if effects.any() || takes_holder { Lending::Borrow } else { Lending::Plain }
    }
}
