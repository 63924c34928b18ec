//! Finds code in a script that compiles, and does not do what it seems to.

use proc_macro2::{Ident, Span};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Stmt};

use super::effects::{Script, is_self};
use super::parse::attributes_of;
use super::uses::{declared_by, variable};
use crate::analyze::named_state;
use crate::diagnostic::{in_place, warning};
use crate::syntax::{Attributes, relaxed};

pub fn warn(script: &Script, body: &mut Block) {
    Lints { script, found: Vec::new(), may_be_paused: script.model.shape.stack > 0 && script.is_latent() }
        .visit_block_mut(body);
}

struct Lints<'s, 'a> {
    script: &'s Script<'a>,
    /// The warnings about the present statement.
    found: Vec<(Span, String)>,
    /// The code before may have pushed a state, and a transition of that one would leave this code be.
    may_be_paused: bool,
}

impl Lints<'_, '_> {
    /// Whether the statement is a `goto` or a `replace_state` that always ends this very code.
    fn is_plain_goto(&self, statement: &Stmt) -> bool {
        let Script { model, handler, .. } = *self.script;
        let Stmt::Expr(Expr::MethodCall(call), _) = statement else { return false };
        let leaves = model.takes_target(&call.method) && call.method != "push_state" && !self.may_be_paused;
        let target = call.args.first().filter(|_| leaves && is_self(&call.receiver));
        // Any line may run the code of a global block.
        let is_own_line = |state| match model.home(handler) {
            Some(home) => model.shape.line_of(home) == model.shape.line_of(state),
            None => model.shape.regions.is_empty() && !model.is_open(),
        };
        target.and_then(|target| named_state(model, target)).is_some_and(|it| !it.may_stay && is_own_line(it.key))
    }

    /// Whether the module declares a function of this name, or imports one by name.
    fn is_users_own(&self, name: &Ident) -> bool {
        let mut items =
            self.script.model.items.iter().filter_map(|item| syn::parse2::<Item>(item.written.clone()).ok());
        items.any(|item| declared_by(&item).contains(&name))
    }
}

fn first_span(statement: &Stmt) -> Span {
    statement.to_token_stream().into_iter().next().span()
}

impl VisitMut for Lints<'_, '_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let outer = std::mem::take(&mut self.found);
        let mut is_after_goto = false;
        for mut statement in std::mem::take(&mut block.stmts) {
            let is_item = matches!(statement, Stmt::Item(_));
            let is_exit = matches!(
                statement,
                Stmt::Expr(Expr::Return(_) | Expr::Break(_) | Expr::Continue(_), _) | Stmt::Expr(Expr::Lit(_), None)
            );
            let is_result = self.script.is_latent() && matches!(statement, Stmt::Expr(_, None));
            if is_after_goto && !is_item && !is_exit && !is_result {
                let message = "this never runs, since the transition before it ends the code; move it before that, or into the new state";
                self.found.push((first_span(&statement), message.to_owned()));
            }
            is_after_goto = self.is_plain_goto(&statement) || is_after_goto && is_item;
            let may_push = self.script.model.shape.stack > 0
                && self.script.effects(|search| search.visit_stmt(&statement)).on_object;
            self.visit_stmt_mut(&mut statement);
            self.may_be_paused |= may_push;
            for (span, message) in self.found.drain(..) {
                let lints: Vec<_> =
                    attributes_of(&mut statement).iter().flat_map(|all| all.lints()).map(relaxed).collect();
                let warning = warning(span, &message);
                block.stmts.push(Stmt::Expr(Expr::Verbatim(quote!(#(#lints)* #warning;)), None));
            }
            block.stmts.push(statement);
        }
        self.found = outer;
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        if let Stmt::Expr(expr, _) = statement {
            let waiting = if let Expr::MethodCall(call) = &*expr
                && call.method == "within"
            {
                &*call.receiver
            } else {
                &*expr
            };
            if let Expr::Call(call) = waiting
                && let Some(name) = variable(&call.func)
                && ["sleep", "until", "next_update"].iter().any(|wait| name == wait)
                && !self.is_users_own(name)
            {
                if name == "next_update" {
                    // Only a warning: the name is not reserved, and a glob may import the user's own function.
                    self.found.push((name.span(), "a wait needs `.await`, as in `next_update().await;`".to_owned()));
                } else {
                    *expr = Expr::Verbatim(in_place(name.span(), "a wait needs `.await`, as in `sleep(1.0).await;`"));
                }
            }
        }
        visit_mut::visit_stmt_mut(self, statement);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if !matches!(expr, Expr::Closure(_) | Expr::Async(_)) {
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
