//! Blocks and their statements, and the variables that keep a borrow.

use std::mem;

use proc_macro2::Span;
use syn::visit::Visit;
use syn::{Block, Expr, Local, Macro, Pat, Stmt, Type, parse_quote_spanned};

use super::ledger::{Endings, Head, join, verbatim};
use crate::script::debts::{Holder, Scope, written_lending};
use crate::script::effects::{destructured, is_self, lent_by_patterns, own_field};
use crate::script::macros;
use crate::script::uses::{is_guard, let_bindings};
use crate::shape::Lending;
use crate::syntax::bare;
use crate::tokens::name_of;

impl Endings<'_, '_> {
    pub(super) fn block(&mut self, block: &mut Block, head: Head) -> Lending {
        self.numbered += 1;
        let mut scope = Scope::of(self.script, block, self.numbered);
        scope.bound = head.bindings.iter().map(|(name, _)| name.clone()).collect();
        self.scopes.push(scope);
        self.take_from_head(&head);

        let mut lending = Lending::Plain;
        let count = block.stmts.len();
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
        let scope = self.scope();
        let uses_self = scope.statements.iter().any(|it| !it.touches.is_empty());
        let loans = head.iterator.iter().filter(|field| field.is_some() || !uses_self).cloned().collect();
        self.hold(&Holder { name: None, until: (scope.number, usize::MAX), alias: None }, &loans);
        head.bindings.iter().for_each(|(name, loans)| self.hold_by(name, loans, 0, None));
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
        match statement {
            Stmt::Local(local) => {
                self.local(local);
                Lending::Plain
            }
            Stmt::Item(_) => Lending::Plain,
            Stmt::Expr(expr, _) => self.expr(expr),
            Stmt::Macro(call) => self.macro_call(&mut call.mac),
        }
    }

    fn local(&mut self, Local { pat, init, .. }: &mut Local) {
        let Some(init) = init else { return };
        if let (Pat::Ident(_), Expr::Path(this)) = (&*pat, &*init.expr)
            && let Some(this) = this.path.get_ident().filter(|name| *name == "self")
        {
            // The tests still need `self`, which this `let` would move.
            *init.expr = parse_quote_spanned!(Span::call_site().located_at(this.span())=> &mut *#this);
        }
        let lending = match (self.matched(&[pat], &mut init.expr), written_lending(pat)) {
            (Lending::Plain, _) | (_, Lending::Plain) => Lending::Plain,
            (of_value, written) => of_value.max(written),
        };
        let loans = self.loans(&init.expr, lending);
        if let Some((_, otherwise)) = &mut init.diverge {
            let matched = self.debts.clone();
            self.expr(otherwise);
            self.debts = matched;
        }
        let alias = match (&*pat, &*init.expr) {
            (Pat::Ident(name), Expr::Reference(lent)) if is_self(&lent.expr) || own_field(&lent.expr).is_some() => {
                Some(name.ident.clone())
            }
            _ => None,
        };
        let first = self.scope().cursor + 1;
        let bound = match let_bindings(pat)[..] {
            [only] if destructured(pat, &init.expr).is_none() => vec![(name_of(&only.ident), loans)],
            _ => Self::bound_by(pat, &init.expr, &loans),
        };
        for (name, loans) in bound {
            let is_reference = matches!(pat, Pat::Type(typed) if matches!(bare(&typed.ty), Type::Reference(_)));
            if is_guard(&name) && !is_reference && self.scope().users_from(first, &name).is_empty() {
                self.hold(&Holder { name: Some(name), until: (self.scope().number, usize::MAX), alias: None }, &loans);
            } else {
                self.hold_by(&name, &loans, first, alias.clone());
            }
        }
    }

    /// A value that patterns are matched against.
    pub(super) fn matched(&mut self, patterns: &[&Pat], value: &mut Expr) -> Lending {
        let (fields, is_taken_apart) = lent_by_patterns(patterns.iter().copied(), value);
        fields.iter().for_each(|field| self.owe(Some(field)));
        if is_taken_apart { Lending::Borrow } else { self.expr(value) }
    }

    pub(super) fn macro_call(&mut self, call: &mut Macro) -> Lending {
        let effects = self.script.effects(|search| search.visit_macro(call));
        if effects.on_object && !macros::is_opaque(call) && macros::ours(call).is_none() {
            let mut aside = Vec::new();
            macros::change_arguments(call, |argument| _ = self.operand(argument, &mut aside));
            join(&mut self.debts, aside);
        }
        if effects.on_object {
            self.latest = call.bang_token.span;
        }
        self.owe_for(&effects);
        if macros::is_opaque(call) {
            for enclosing in &mut self.loops {
                join(&mut enclosing.at_break, self.debts.clone());
                join(&mut enclosing.at_continue, self.debts.clone());
            }
        }
        Lending::Unseen
    }
}
