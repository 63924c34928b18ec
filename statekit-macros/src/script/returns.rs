//! Makes `return` and `?` in a latent function give its caller a step that is done.

use proc_macro2::Span;
use quote::quote_spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Item, Macro};

use super::macros::change_arguments;
use crate::tokens::local;

pub struct Returns;

impl VisitMut for Returns {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if matches!(expr, Expr::Closure(_) | Expr::Async(_) | Expr::Const(_)) {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        let run = local("run");
        let value = local("value");
        match expr {
            Expr::Return(exit) => {
                let result = exit.expr.take();
                let span = Span::call_site().located_at(exit.return_token.span);
                let result = result.map_or_else(|| quote_spanned!(span=> ()), |result| quote_spanned!(span=> #result));
                exit.expr = Some(Box::new(Expr::Verbatim(quote_spanned!(span=> #run.done(#result)))));
            }
            Expr::Try(syn::ExprTry { expr: tried, question_token, .. }) => {
                *expr = Expr::Verbatim(quote_spanned! {Span::call_site().located_at(question_token.span)=>
                    (match #run.branch(#tried) {
                        ::core::ops::ControlFlow::Continue(#value) => #value,
                        ::core::ops::ControlFlow::Break(#value) => return #run.failed(#value),
                    })
                });
            }
            _ => {}
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        change_arguments(call, |argument| self.visit_expr_mut(argument));
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
