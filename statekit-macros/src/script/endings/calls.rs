//! What a call lends: by its signature if the class has it, and else by a guess from its name.

use std::mem;

use syn::{Expr, ExprMethodCall};

use super::ledger::{Endings, join};
use crate::script::effects::{Callee, is_self, own_field};
use crate::shape::Lending;
use crate::tokens::name_of;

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

impl Endings<'_, '_> {
    pub(super) fn call(&mut self, expr: &mut Expr) -> Lending {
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

    pub(super) fn method_call(&mut self, call: &mut ExprMethodCall) -> Lending {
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
}
