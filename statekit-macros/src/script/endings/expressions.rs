//! What an expression owes, and what its value lends.

use std::mem;

use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, UnOp};

use super::ledger::{Endings, Head, join};
use crate::analyze::lending_of;
use crate::script::debts::Debt;
use crate::script::effects::{is_self, lent_by, own_field};
use crate::script::uses::{Uses, variable};
use crate::shape::Lending;
use crate::tokens::name_of;

impl Endings<'_, '_> {
    /// While later operands are evaluated, one that is a borrow is still alive. So what it owes is put aside.
    pub(super) fn operand(&mut self, operand: &mut Expr, aside: &mut Vec<Debt>) -> Lending {
        let lending = self.expr(operand);
        if lending == Lending::Borrow {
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
            fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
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
        let lending = self.parts(expr);
        lent_by(expr).into_iter().for_each(|field| self.owe(Some(field)));
        lending
    }

    fn parts(&mut self, expr: &mut Expr) -> Lending {
        match expr {
            Expr::Path(_) if is_self(expr) => {
                self.latest = expr.span();
                self.owe(None);
                Lending::Borrow
            }
            Expr::Path(_) if variable(expr).is_some_and(|name| self.is_holder(&name_of(name))) => Lending::Borrow,
            Expr::Field(_) if own_field(expr).is_some() => Lending::Plain,
            Expr::Field(_) | Expr::Index(_) | Expr::Unary(syn::ExprUnary { op: UnOp::Deref(_), .. }) => {
                self.place(expr).min(Lending::Unseen)
            }
            Expr::Reference(reference) => self.reference(reference),
            Expr::Assign(assign) => self.assignment(assign),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Call(_) => self.operands(expr).min(Lending::Unseen),
            Expr::Repeat(repeat) => self.expr(&mut repeat.expr),
            Expr::Cast(cast) if lending_of(&cast.ty, &|_| false) == Lending::Borrow => self.expr(&mut cast.expr),
            Expr::Macro(call) => self.macro_call(&mut call.mac),
            Expr::Closure(_) | Expr::Async(_) => self.closure(expr),
            Expr::Const(_) => Lending::Plain,
            Expr::Let(_) => self.condition(expr, &mut Head::default()),
            Expr::If(choice) => self.choice(choice),
            Expr::Match(choice) => self.arms(choice),
            Expr::Unsafe(block) => self.block(&mut block.block, Head::default()),
            Expr::Block(_) | Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => self.enclosed(expr),
            Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => self.jump(expr),
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.condition(expr, &mut Head::default()).min(Lending::Plain)
            }
            Expr::Binary(_) | Expr::Unary(_) | Expr::Cast(_) => self.operands(expr).min(Lending::Plain),
            _ => self.operands(expr),
        }
    }

    /// Adds the variables of a condition's `let`s to `head`, and gives the most that any of those lends.
    pub(super) fn condition(&mut self, condition: &mut Expr, head: &mut Head) -> Lending {
        match condition {
            Expr::Let(test) => {
                let lending = self.matched(&[&test.pat], &mut test.expr);
                head.bindings.extend(Self::bound_by(&test.pat, &test.expr, &self.loans(&test.expr, lending)));
                lending
            }
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => {
                let left = self.condition(&mut lazy.left, head);
                let skipped = if left == Lending::Borrow { mem::take(&mut self.debts) } else { self.debts.clone() };
                let right = self.condition(&mut lazy.right, head);
                join(&mut self.debts, skipped);
                left.max(right)
            }
            _ => self.expr(condition).min(Lending::Plain),
        }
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
        self.place(&mut reference.expr)
    }

    fn assignment(&mut self, assign: &mut syn::ExprAssign) -> Lending {
        let mut aside = Vec::new();
        let lending = self.operand(&mut assign.right, &mut aside);
        self.place(&mut assign.left);
        join(&mut self.debts, aside);
        if let Some(name) = variable(&assign.left).map(name_of).filter(|_| lending != Lending::Plain)
            && let Some(depth) = self.scopes.iter().rposition(|scope| scope.has_declared(&name))
            && let Some(holder) = self.until_last_use(depth, self.scopes[depth].cursor, &name)
        {
            let lending = if self.scopes[depth].is_borrow(&name) { Lending::Borrow } else { lending };
            self.hold(&holder, &self.loans(&assign.right, lending));
        }
        Lending::Plain
    }

    /// A `return` in it would not end the script, so it runs to its end, as a function would.
    fn closure(&mut self, closure: &Expr) -> Lending {
        let effects = self.script.effects(|search| search.visit_expr(closure));
        let takes_holder =
            Uses::of(|uses| uses.visit_expr(closure)).names.iter().any(|used| self.is_holder(&used.name));
        if let (true, Expr::Closure(closure)) = (effects.on_object, closure) {
            self.latest = closure.inputs_begin.span;
        }
        self.owe_for(&effects);
        if effects.any() || takes_holder { Lending::Borrow } else { Lending::Plain }
    }
}
