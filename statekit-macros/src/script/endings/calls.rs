//! What a call lends. Only a signature in the class can say that its result is a borrow.

use std::mem;

use syn::{Expr, ExprMethodCall};

use super::ledger::{Endings, join};
use crate::script::effects::Callee;
use crate::shape::Lending;

impl Endings<'_, '_> {
    pub(super) fn method_call(&mut self, call: &mut ExprMethodCall) -> Lending {
        let callee = self.script.callee(call);
        let receiver = match &mut *call.receiver {
            _ if callee.is_some() => Lending::Plain,
            place @ (Expr::Field(_) | Expr::Index(_) | Expr::Paren(_)) => self.place(place),
            value => self.expr(value),
        };
        let mut aside = if receiver == Lending::Borrow { mem::take(&mut self.debts) } else { Vec::new() };
        let operands = call.args.iter_mut().map(|it| self.operand(it, &mut aside)).fold(receiver, Lending::max);
        join(&mut self.debts, aside);
        if callee.as_ref().is_some_and(Callee::may_end_code) {
            self.latest = call.dot_token.span;
            self.owe(None);
        }
        let of_object = match callee {
            Some(Callee::Function(function)) if function.signature.mutable => function.signature.lending,
            Some(Callee::Unseen) => Lending::Unseen,
            Some(Callee::Function(_) | Callee::Framework { .. }) | None => Lending::Plain,
        };
        of_object.max(operands.min(Lending::Unseen))
    }
}
