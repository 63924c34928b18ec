//! Blocks and their statements, and the variables that keep a borrow.

use std::mem;

use syn::visit::Visit;
use syn::{Block, Expr, Local, Macro, Pat, Stmt};

use super::ledger::{Endings, Head, join, verbatim};
use crate::analyze::lending_of;
use crate::script::debts::{Debt, Holder, Scope};
use crate::script::effects::{destructured, is_self};
use crate::script::macros;
use crate::script::uses::{Manner, let_bindings};
use crate::shape::Lending;
use crate::tokens::name_of;

impl Endings<'_, '_> {
    pub(super) fn block(&mut self, block: &mut Block, head: Head) -> Lending {
        self.numbered += 1;
        let mut scope = Scope::of(self.script, block, self.numbered);
        scope.bound = head.bindings.iter().map(|(name, _)| name.clone()).collect();
        self.scopes.push(scope);
        self.take_from_head(&head);

        let (mut lending, count) = (Lending::Plain, block.stmts.len());
        let written = mem::take(&mut block.stmts);
        for (place, mut statement) in written.into_iter().enumerate() {
            let tests = self.pay(true);
            block.stmts.extend((!tests.is_empty()).then(|| verbatim(tests)));
            lending = self.statement(&mut statement);
            let is_tail = place + 1 == count
                && matches!(&statement, Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. }));
            block.stmts.push(statement);
            self.scopes.last_mut().into_iter().for_each(|scope| scope.cursor += 1);
            if is_tail {
                self.scopes.pop();
                return lending;
            }
        }
        let tests = self.pay(true);
        block.stmts.extend((!tests.is_empty()).then(|| verbatim(tests)));
        self.scopes.pop();
        lending.min(Lending::Plain)
    }

    fn take_from_head(&mut self, head: &Head) {
        let (depth, scope) = (self.scopes.len() - 1, self.scope());
        let leaves_self_alone = |last: usize| scope.statements.iter().take(last + 1).all(|it| !it.uses("self"));
        let mut holders = Vec::new();
        if head.is_iterator && head.lending >= Lending::Unseen && leaves_self_alone(scope.statements.len()) {
            holders.push(Holder { name: None, until: (scope.number, usize::MAX), alias: None });
        }
        for binding in &head.bindings {
            // Until `self` is named again, what comes from an unseen method may well be a borrow.
            let is_likely = |holder: &Holder| head.lending == Lending::Unseen && leaves_self_alone(holder.until.1);
            let holder = self.until_last_use(depth, 0, &binding.0);
            holders.extend(holder.filter(|holder| is_likely(holder) || self.holds(binding, head.lending, 0)));
        }
        holders.iter().for_each(|holder| self.hold(holder, |_| true));
    }

    /// A block whose value is `()`, so that its last statement can be tested too.
    pub(super) fn round(&mut self, body: &mut Block, head: Head) {
        if let Some(Stmt::Expr(_, semicolon) | Stmt::Macro(syn::StmtMacro { semi_token: semicolon, .. })) =
            body.stmts.last_mut()
        {
            semicolon.get_or_insert_default();
        }
        self.block(body, head);
    }

    fn statement(&mut self, statement: &mut Stmt) -> Lending {
        let lending = match statement {
            Stmt::Local(local) => self.local(local),
            Stmt::Item(_) => Lending::Plain,
            Stmt::Expr(expr, _) => self.expr(expr),
            Stmt::Macro(call) => self.macro_call(&mut call.mac),
        };
        self.spread_loans(statement);
        lending
    }

    /// A loan may be kept by any variable that the statement declares or changes, and until that is dropped.
    fn spread_loans(&mut self, statement: &Stmt) {
        let (scope, here) = (self.scope(), self.for_this_statement());
        let summary = &scope.statements[scope.cursor];
        let is_seen = |debt: &Debt| {
            debt.is_loan
                && debt.holders.iter().any(|it| *it == here || it.name.as_ref().is_some_and(|name| summary.uses(name)))
        };
        let seen: Vec<_> = self.debts.iter().filter(|debt| is_seen(debt)).map(|debt| debt.field.clone()).collect();
        if seen.is_empty() {
            return;
        }
        let for_good =
            |scope: &Scope, name: String| Holder { name: Some(name), until: (scope.number, usize::MAX), alias: None };
        let changed = summary.uses.iter().filter(|it| {
            matches!(it.manner, Manner::Assigned | Manner::Lent | Manner::Receiver(..) | Manner::WrittenThrough)
                && !self.is_holder(&it.name)
        });
        let mut holders: Vec<_> = changed
            .filter_map(|it| {
                Some(for_good(self.scopes.iter().rfind(|scope| scope.has_declared(&it.name))?, it.name.clone()))
            })
            .collect();
        if let Stmt::Local(Local { pat, init: Some(init), .. }) = statement
            && !matches!(pat, Pat::Type(typed) if lending_of(&typed.ty, &|_| true) == Lending::Plain)
        {
            // A reference has no destructor, so its borrow ends with its last use.
            let is_reference = matches!(*init.expr, Expr::Reference(_)) || is_self(&init.expr);
            for name in let_bindings(pat).iter().map(|binding| name_of(&binding.ident)) {
                holders.extend(if is_reference {
                    self.until_last_use(self.scopes.len() - 1, scope.cursor + 1, &name)
                } else {
                    Some(for_good(scope, name))
                });
            }
        }
        holders.iter().for_each(|holder| self.hold(holder, |debt| debt.is_loan && seen.contains(&debt.field)));
    }

    fn local(&mut self, local: &mut Local) -> Lending {
        let Some(init) = &mut local.init else { return Lending::Plain };
        let mut lending = self.matched(&[&local.pat], &mut init.expr);
        if let Pat::Type(typed) = &local.pat {
            lending = match lending_of(&typed.ty, &|lifetime| lifetime.ident != "static") {
                Lending::Plain => Lending::Plain,
                Lending::Borrow if lending > Lending::Plain => Lending::Borrow,
                _ => lending,
            };
        }
        if let Some((_, otherwise)) = &mut init.diverge {
            let matched = self.debts.clone();
            self.expr(otherwise);
            self.debts = matched;
        }
        let (depth, first) = (self.scopes.len() - 1, self.scope().cursor + 1);
        let is_alias = is_self(&init.expr)
            && matches!(*init.expr, Expr::Path(_) | Expr::Reference(_))
            && !matches!(local.pat, Pat::Struct(_));
        for binding in let_bindings(&local.pat) {
            let named = (name_of(&binding.ident), binding.mutability.is_some() && binding.by_ref.is_none());
            if let Some(holder) =
                self.until_last_use(depth, first, &named.0).filter(|_| self.holds(&named, lending, first))
            {
                self.hold(&Holder { alias: is_alias.then(|| binding.ident.clone()), ..holder }, |debt| !debt.is_loan);
            }
        }
        Lending::Plain
    }

    /// A value that patterns are matched against.
    pub(super) fn matched(&mut self, patterns: &[&Pat], value: &mut Expr) -> Lending {
        let binding = patterns.iter().filter(|pattern| !matches!(pattern, Pat::Wild(_)));
        match binding
            .map(|pattern| destructured(pattern, value))
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.is_empty())
        {
            Some(fields) => {
                fields.concat().into_iter().for_each(|field| self.lend(field));
                Lending::Borrow
            }
            None => self.expr(value),
        }
    }

    pub(super) fn macro_call(&mut self, call: &mut Macro) -> Lending {
        let effects = self.script.effects(|search| search.visit_macro(call));
        if effects.any() && macros::is_standard(call) {
            let mut aside = Vec::new();
            macros::change_arguments(call, |argument| _ = self.operand(argument, &mut aside));
            join(&mut self.debts, aside);
        }
        self.owe_for(&effects);
        if macros::may_leave_loop(call) {
            for enclosing in &mut self.loops {
                join(&mut enclosing.at_break, self.debts.clone());
                join(&mut enclosing.at_continue, self.debts.clone());
            }
        }
        if macros::diverges(call) {
            self.debts.clear();
        }
        let is_plain = !effects.any() || macros::is_standard(call) && macros::name(call) != "vec";
        if is_plain { Lending::Plain } else { Lending::Unseen }
    }
}
