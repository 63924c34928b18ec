//! Puts a test for a transition wherever a statement, a block, an arm or a round could start after one.

use std::mem;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, ExprIf, ExprMatch, ExprMethodCall, Lifetime, Local, Macro, Member, Pat, Stmt, UnOp};

use super::debts::{Debt, Holder, Scope};
use super::effects::{Callee, Effects, Script, assigned_fields, destructured, is_self, own_field};
use super::macros;
use super::uses::{Manner, Uses, bindings, let_bindings, patterns_in, variable};
use crate::analyze::lending_of;
use crate::shape::Lending;
use crate::tokens::{local, name_of};

pub fn insert_tests(script: &Script, body: &mut Block) {
    let mut endings = Endings {
        script,
        debts: Vec::new(),
        scopes: Vec::new(),
        numbered: 0,
        loops: Vec::new(),
        latest: Span::call_site(),
    };
    endings.block(body, Head::default());
}

/// They give an iterator that keeps what it is made of.
const LAZY_METHODS: &[&str] = &["map", "filter", "filter_map", "flat_map", "from_fn", "repeat_with"];

/// Their results keep nothing borrowed, whatever they are called on.
const PLAIN_METHODS: &[&str] =
    &["len", "count", "sum", "clone", "cloned", "copied", "contains", "any", "all", "position", "abs"];

/// Their results borrow as much as what they are called on.
const PASSING_METHODS: &[&str] =
    &["unwrap", "expect", "unwrap_or", "ok", "ok_or", "into_iter", "enumerate", "rev", "skip", "take", "zip", "chain"];

fn is_closure(expr: &Expr) -> bool {
    match expr {
        Expr::Reference(syn::ExprReference { expr, .. }) | Expr::Paren(syn::ExprParen { expr, .. }) => is_closure(expr),
        _ => matches!(expr, Expr::Closure(_)),
    }
}

/// Whether the expression plainly starts from an iterator.
fn is_iterator(expr: &Expr) -> bool {
    let makes_one =
        |name: String| name.contains("iter") || ["chars", "bytes", "keys", "values", "drain"].contains(&&*name);
    match expr {
        Expr::Paren(inner) => is_iterator(&inner.expr),
        Expr::MethodCall(call) => makes_one(name_of(&call.method)) || is_iterator(&call.receiver),
        _ => matches!(expr, Expr::Range(_)),
    }
}

struct Endings<'s, 'a> {
    script: &'s Script<'a>,
    debts: Vec<Debt>,
    scopes: Vec<Scope>,
    numbered: usize,
    loops: Vec<Loop>,
    /// In the latest call: where an error in the test after it is shown.
    latest: Span,
}

/// A loop or a labelled block, with what is owed on the paths that jump out of it or round it.
struct Loop {
    label: Option<Lifetime>,
    is_loop: bool,
    at_break: Vec<Debt>,
    at_continue: Vec<Debt>,
}

/// What the head of a block gives it.
#[derive(Default)]
struct Head {
    /// Each variable, with whether it is `mut`.
    bindings: Vec<(String, bool)>,
    lending: Lending,
    /// It is an iterator, which lives as long as the loop.
    is_iterator: bool,
}

impl Head {
    fn of<'p>(patterns: impl IntoIterator<Item = &'p Pat>, lending: Lending) -> Self {
        let bindings = patterns
            .into_iter()
            .flat_map(bindings)
            .map(|it| (name_of(&it.ident), it.mutability.is_some() && it.by_ref.is_none()));
        Self { bindings: bindings.collect(), lending, is_iterator: false }
    }
}

fn join(debts: &mut Vec<Debt>, others: impl IntoIterator<Item = Debt>) {
    for other in others {
        match debts.iter_mut().find(|debt| debt.field == other.field && debt.is_loan == other.is_loan) {
            Some(debt) => {
                let new: Vec<_> = other.holders.into_iter().filter(|holder| !debt.holders.contains(holder)).collect();
                debt.holders.extend(new);
            }
            None => debts.push(other),
        }
    }
}

fn verbatim(tokens: TokenStream) -> Stmt {
    Stmt::Expr(Expr::Verbatim(tokens), None)
}

/// The expression as a block, which it becomes if it is none.
fn as_block(expr: &mut Expr) -> &mut Block {
    if !matches!(expr, Expr::Block(block) if block.label.is_none()) {
        let stmts = vec![Stmt::Expr(mem::replace(expr, Expr::PLACEHOLDER), None)];
        *expr = Expr::Block(syn::ExprBlock {
            attrs: Vec::new(),
            label: None,
            block: Block { brace_token: Default::default(), stmts },
        });
    }
    let Expr::Block(block) = expr else { unreachable!("it was made one above") };
    &mut block.block
}

impl Endings<'_, '_> {
    fn scope(&self) -> &Scope {
        &self.scopes[self.scopes.len() - 1]
    }

    /// Holds a test up while the present statement lasts.
    fn for_this_statement(&self) -> Holder {
        Holder { name: None, until: (self.scope().number, self.scope().cursor), alias: None }
    }

    fn owe(&mut self, field: Option<&Member>) {
        join(&mut self.debts, [Debt { field: field.cloned(), is_loan: false, holders: Vec::new() }]);
    }

    fn lend(&mut self, field: &Member) {
        // A field of this name is the `State` by custom, so there it takes evidence to put the test off.
        if matches!(field, Member::Named(name) if name == "state") {
            return self.owe(Some(field));
        }
        let holders = vec![self.for_this_statement()];
        join(&mut self.debts, [Debt { field: Some(field.clone()), is_loan: true, holders }]);
    }

    fn owe_for(&mut self, effects: &Effects) {
        if effects.on_object {
            self.owe(None);
        }
        effects.on_fields.iter().for_each(|field| self.lend(field));
    }

    fn is_holder(&self, name: &str) -> bool {
        self.debts.iter().flat_map(|debt| &debt.holders).any(|holder| holder.name.as_deref() == Some(name))
    }

    /// The tests that can stand here. `is_statement` tells whether the innermost block's next statement starts here.
    fn pay(&mut self, is_statement: bool) -> TokenStream {
        let (run, this, stop) = (local("run"), self.script.this(self.latest), self.script.stop());
        let (scopes, mut tests) = (&self.scopes, Vec::new());
        let scope = &scopes[scopes.len() - 1];
        let next = scope.statements.get(scope.cursor).filter(|_| is_statement);
        self.debts.retain_mut(|debt| {
            debt.holders
                .retain(|holder| scopes.iter().any(|it| it.number == holder.until.0 && it.cursor <= holder.until.1));
            let is_free = debt.holders.is_empty() || next.is_some_and(|next| next.proves_free(debt));
            match (&debt.field, &debt.holders[..]) {
                (None, _) if is_free => tests.push(quote!(#run.ended(#this))),
                (Some(field), _) if is_free => tests.push(quote!(#run.field(&#this.#field).has_ended(#run))),
                (None, [Holder { alias: Some(alias), name: Some(name), until }])
                    if next.is_some_and(|it| until.0 == scope.number || it.uses(name)) =>
                {
                    tests.push(quote!(#run.ended(#alias)));
                }
                _ => {}
            }
            !is_free
        });
        quote!(#(#[allow(unreachable_code)] if #tests { #stop; };)*)
    }

    fn pay_before(&mut self, expr: &mut Expr) {
        let tests = self.pay(false);
        if !tests.is_empty() {
            as_block(expr).stmts.insert(0, verbatim(tests));
        }
    }

    /// Whether a variable that the innermost block can use from its statement `first` on holds a borrow.
    fn holds(&self, (name, is_mutable): &(String, bool), lending: Lending, first: usize) -> bool {
        let scope = self.scope();
        let Some(&last) = scope.users_from(first, name).last() else { return false };
        let outlives_use_of_self =
            scope.statements[first..last].iter().any(|it| !it.touches.is_empty() && !it.uses(name));
        let has_evidence = match lending {
            Lending::Plain => false,
            Lending::Opaque => !is_mutable && scope.writes_through(first, name),
            Lending::Unseen => !is_mutable && (scope.writes_through(first, name) || scope.changes_through(first, name)),
            Lending::Borrow => true,
        };
        has_evidence && !(outlives_use_of_self && self.debts.iter().any(|debt| debt.field.is_none()))
    }

    fn hold(&mut self, holder: &Holder, test: impl Fn(&Debt) -> bool) {
        self.debts.iter_mut().filter(|debt| test(debt)).for_each(|debt| debt.holders.push(holder.clone()));
    }

    /// Lasts until the last use of a variable of the scope at `depth`, from its statement `first` on.
    fn until_last_use(&self, depth: usize, first: usize, name: &str) -> Option<Holder> {
        let scope = &self.scopes[depth];
        let last = *scope.users_from(first, name).last()?;
        Some(Holder { name: Some(name.to_owned()), until: (scope.number, last), alias: None })
    }

    fn block(&mut self, block: &mut Block, head: Head) -> Lending {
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
    fn round(&mut self, body: &mut Block, head: Head) {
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
    fn matched(&mut self, patterns: &[&Pat], value: &mut Expr) -> Lending {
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

    fn macro_call(&mut self, call: &mut Macro) -> Lending {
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

    /// While later operands are evaluated, one that may be a borrow is still alive. So what it owes is put aside.
    fn operand(&mut self, operand: &mut Expr, aside: &mut Vec<Debt>) -> Lending {
        let lending = self.expr(operand);
        if lending >= Lending::Unseen {
            join(aside, mem::take(&mut self.debts));
        }
        lending
    }

    /// Gives the most that any part of the expression lends.
    fn operands(&mut self, expr: &mut Expr) -> Lending {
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
    fn place(&mut self, place: &mut Expr) -> Lending {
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

    fn expr(&mut self, expr: &mut Expr) -> Lending {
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

    fn call(&mut self, expr: &mut Expr) -> Lending {
        let Expr::Call(call) = expr else { return Lending::Plain };
        let name = if let Expr::Path(path) = &*call.func {
            path.path.segments.last().map(|it| name_of(&it.ident))
        } else {
            None
        };
        let name = name.unwrap_or_default();
        if ["replace", "take", "swap"].contains(&name.as_str()) {
            // Those of `mem`, which keep nothing borrowed.
            for argument in &mut call.args {
                match argument {
                    Expr::Reference(lent) if own_field(&lent.expr).is_some() => {}
                    _ => _ = self.expr(argument),
                }
            }
            let lent = call.args.iter().filter_map(|it| {
                if let Expr::Reference(lent) = it { lent.mutability.and(own_field(&lent.expr)) } else { None }
            });
            lent.for_each(|field| self.owe(Some(field)));
            return Lending::Plain;
        }
        let (takes_closure, lending) = (call.args.iter().any(is_closure), self.operands(expr));
        let keeps_closure = name == "new" || LAZY_METHODS.contains(&name.as_str());
        if name.starts_with(char::is_uppercase) || takes_closure && keeps_closure {
            lending
        } else if lending >= Lending::Unseen && !takes_closure {
            Lending::Unseen
        } else {
            Lending::Plain
        }
    }

    fn method_call(&mut self, call: &mut ExprMethodCall) -> Lending {
        let (callee, method, mut aside) = (self.script.callee(call), name_of(&call.method), Vec::new());
        let mut root = &*call.receiver;
        while let Expr::Field(syn::ExprField { base, .. }) | Expr::Index(syn::ExprIndex { expr: base, .. }) = root {
            root = base;
        }
        let is_on_field = callee.is_none() && is_self(root);
        let receiver = match &mut *call.receiver {
            _ if callee.is_some() => Lending::Plain,
            place @ (Expr::Field(_) | Expr::Index(_) | Expr::Paren(_)) => self.place(place),
            value => self.expr(value),
        };
        if receiver >= Lending::Unseen && !is_on_field {
            aside = mem::take(&mut self.debts);
        }
        // Only an iterator keeps a closure. `Option::map` and the like have run it by the time they return.
        let is_lazy = LAZY_METHODS.contains(&method.as_str()) && is_iterator(&call.receiver);
        let lent =
            |argument: &mut Expr| Some(self.operand(argument, &mut aside)).filter(|_| is_lazy || !is_closure(argument));
        let arguments = call.args.iter_mut().filter_map(lent).max().unwrap_or_default();
        join(&mut self.debts, aside);
        self.latest = call.dot_token.span;
        if callee.as_ref().is_some_and(Callee::may_end_code) {
            self.owe(None);
        }
        own_field(&call.receiver).filter(|_| method == "clone_from").inspect(|field| self.owe(Some(field)));

        match callee {
            Some(Callee::Function(function)) if function.signature.mutable => function.signature.lending,
            Some(Callee::Function(_) | Callee::Framework { .. }) => Lending::Plain,
            _ if PLAIN_METHODS.contains(&method.as_str()) && callee.is_none()
                || method.starts_with("is_")
                || method.starts_with("to_") =>
            {
                Lending::Plain
            }
            _ if (callee.is_some() || is_on_field) && method.ends_with("_mut") => Lending::Borrow,
            _ if is_lazy && (arguments == Lending::Borrow || receiver == Lending::Unseen) => Lending::Borrow,
            _ if callee.is_some() || is_on_field => Lending::Unseen,
            _ if method.ends_with("_mut") || PASSING_METHODS.contains(&method.as_str()) => receiver.max(arguments),
            _ => receiver.max(arguments).min(Lending::Unseen),
        }
    }

    /// A `return` in it would not end the script, so it runs to its end, as a function would.
    fn closure(&mut self, closure: &Expr) -> Lending {
        let effects = self.script.effects(|search| search.visit_expr(closure));
        let takes_holder =
            Uses::of(|uses| uses.visit_expr(closure)).names.iter().any(|used| self.is_holder(&used.name));
        self.owe_for(&effects);
        if effects.any() || takes_holder { Lending::Borrow } else { Lending::Plain }
    }

    fn choice(&mut self, mut choice: &mut ExprIf) -> Lending {
        let (mut at_end, mut lending) = (Vec::new(), Lending::Plain);
        // A loop, since a chain of `else if` may be long.
        loop {
            let head = self.expr(&mut choice.cond);
            let failed = self.debts.clone();
            lending = lending.max(self.block(&mut choice.then_branch, Head::of(patterns_in(&choice.cond), head)));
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

    fn arms(&mut self, choice: &mut ExprMatch) -> Lending {
        let head = self.matched(&choice.arms.iter().map(|arm| &arm.pat).collect::<Vec<_>>(), &mut choice.expr);
        let (mut at_end, mut lending) = (Vec::new(), Lending::Plain);
        for arm in &mut choice.arms {
            let mut unmatched = self.debts.clone();
            let mut patterns = vec![arm.pat.clone()];
            if let Pat::Guard(guarded) = &mut arm.pat {
                // While a guard runs, the value that is being matched is alive.
                let tests = if head < Lending::Unseen { self.pay(false) } else { TokenStream::new() };
                let aside = mem::take(&mut self.debts);
                self.expr(&mut guarded.guard);
                patterns.extend(patterns_in(&guarded.guard).into_iter().cloned());
                if !tests.is_empty() {
                    let (left, right) = (
                        Box::new(Expr::Verbatim(quote!({ #tests true }))),
                        Box::new(mem::replace(&mut *guarded.guard, Expr::PLACEHOLDER)),
                    );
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
                lending = lending.max(self.block(as_block(&mut arm.body), Head::of(&patterns, head)));
            }
            join(&mut at_end, mem::replace(&mut self.debts, unmatched));
        }
        self.debts = at_end;
        lending
    }

    /// A block or a loop, which `break` can leave.
    fn enclosed(&mut self, expr: &mut Expr) -> Lending {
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
        let (mut lending, mut at_end) = (Lending::Plain, Vec::new());
        let body = match expr {
            Expr::ForLoop(each) => {
                at_end.clone_from(&self.debts);
                self.round(&mut each.body, Head { is_iterator: true, ..Head::of([&*each.pat], iterator) });
                Some(&mut each.body)
            }
            Expr::While(repeat) => {
                let head = self.expr(&mut repeat.cond);
                at_end.clone_from(&self.debts);
                self.round(&mut repeat.body, Head::of(patterns_in(&repeat.cond), head));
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
        if let Some(body) = body.filter(|_| iterator < Lending::Unseen) {
            self.debts = at_continue;
            let tests = self.pay(false);
            body.stmts.splice(0..0, (!tests.is_empty()).then(|| verbatim(tests)));
        }
        self.debts = at_end;
        lending
    }

    fn jump(&mut self, expr: &mut Expr) -> Lending {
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
