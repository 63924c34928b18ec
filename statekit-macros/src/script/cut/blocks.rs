//! Goes through the statements of a block, and starts a new piece after each cut.

use std::collections::VecDeque;
use std::mem;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Block, Expr, Item, Stmt};

use super::flow::{Flow, diverges, ends_in_statement};
use crate::script::builder::{Builder, Join, Sink};
use crate::script::graph::{Ambient, PieceId, Step};
use crate::script::macros;
use crate::script::parse::attributes_of;
use crate::script::uses::{declared_by, values_declared_by};
use crate::script::waits::statement_waits;
use crate::syntax::{Attributes, relaxed};
use crate::tokens::name_of;

/// What is left to do of a block.
enum Task {
    Statement(Box<Stmt>),
    /// The lint attributes of the statement before no longer hold.
    EndLints,
}

impl Builder<'_, '_> {
    /// Takes out the items, which are in scope throughout the block. A `macro_rules!` is so only from where it stands.
    pub(super) fn take_items(&mut self, block: &mut Block) -> Vec<Item> {
        let items: Vec<_> = block
            .stmts
            .extract_if(.., |it| matches!(it, Stmt::Item(item) if !matches!(item, Item::Macro(_))))
            .filter_map(|it| if let Stmt::Item(item) = it { Some(item) } else { None })
            .collect();
        for item in &items {
            values_declared_by(item).into_iter().for_each(|name| self.declare_item(name));
            self.own_items.extend(declared_by(item).into_iter().map(name_of));
        }
        items
    }

    /// The statements of a block. What follows a cut goes on to `next`.
    pub(super) fn block(&mut self, mut block: Block, sink: Sink, next: Join) -> Flow {
        let mark = self.mark();
        let mut flow = Flow::default();
        let outer_locals = mem::replace(&mut self.outer_locals, self.graph.locals.len());
        let items = self.take_items(&mut block);
        if !items.is_empty() {
            let hidden = (items.iter().flat_map(values_declared_by))
                .flat_map(|name| self.locals_named(name).map(|local| (local, name.span())))
                .collect();
            let items = quote!(#(#[allow(unused)] #items)*);
            flow.steps.push(Step::Code(items.clone()));
            self.add_ambient(Ambient::Items(items, hidden));
        }
        if sink != Sink::Discard {
            // Kept in one block, what follows the last wait has the type that it would have had, even if it diverges.
            let last_wait = block.stmts.iter().rposition(|statement| statement_waits(self.script, statement));
            let ends_in_wait = last_wait
                .is_some_and(|last| last + 1 == block.stmts.len() && matches!(block.stmts[last], Stmt::Expr(_, None)));
            if !ends_in_wait {
                let stmts = block.stmts.split_off(last_wait.map_or(0, |last| last + 1));
                // With the user's own span, these braces would be reported as needless.
                let brace_token = syn::token::Brace(Span::call_site().located_at(block.brace_token.span.join()));
                let rest = syn::ExprBlock { attrs: Vec::new(), label: None, block: Block { brace_token, stmts } };
                block.stmts.push(Stmt::Expr(Expr::Block(rest), None));
            }
        }

        let mut tasks: VecDeque<_> = block.stmts.into_iter().map(Box::new).map(Task::Statement).collect();
        let (first, mut following) = self.until_cut(&mut tasks, sink);
        flow.steps.extend(first.steps);
        flow.falls_through = first.falls_through;
        // A loop, not recursion, since a script may have thousands of waits.
        while let Some(piece) = following.take() {
            self.write(piece, |this| {
                let mut flow;
                (flow, following) = this.until_cut(&mut tasks, sink);
                flow.steps.extend(flow.falls_through.then(|| this.goto(next)));
                flow.steps
            });
        }
        self.outer_locals = outer_locals;
        self.leave(mark);
        flow
    }

    /// The code up to the first statement that another piece comes in after, and the piece for the rest.
    fn until_cut(&mut self, tasks: &mut VecDeque<Task>, sink: Sink) -> (Flow, Option<PieceId>) {
        let mut flow = Flow { steps: Vec::new(), falls_through: true };
        while let Some(task) = tasks.pop_front() {
            let Task::Statement(statement) = task else {
                self.lints.pop();
                continue;
            };
            let mut statement = *statement;
            let is_tail = matches!(statement, Stmt::Expr(_, None))
                && !tasks.iter().any(|task| matches!(task, Task::Statement(_)));
            // A block that has diverged needs no value, and the `()` of its last statement would be the wrong one.
            let has_value = is_tail && (flow.falls_through || !ends_in_statement(&statement));
            if !has_value && matches!(&statement, Stmt::Expr(Expr::Block(it), None) if it.block.stmts.is_empty()) {
                continue;
            }
            let sink = if has_value { sink } else { Sink::Discard };
            if !statement_waits(self.script, &statement) {
                flow.falls_through &= !diverges(&statement) && sink != Sink::Return;
                let names =
                    if let Stmt::Macro(call) = &statement { macros::may_declare(&call.mac) } else { Vec::new() };
                flow.steps.push(self.plain(statement, sink));
                flow.steps.extend(names.iter().filter_map(|name| self.may_redeclare(name)));
                continue;
            }

            let lints: TokenStream =
                attributes_of(&mut statement).iter().flat_map(|all| all.lints()).map(relaxed).collect();
            self.lints.push(lints.clone());
            tasks.push_front(Task::EndLints);
            let after = self.new_join();
            let is_let = matches!(statement, Stmt::Local(_));
            let (mut own, rest) = self.waiting(statement, sink, after);
            let is_whole_let = is_let && rest.is_none();
            rest.into_iter().for_each(|rest| tasks.push_front(Task::Statement(Box::new(rest))));
            if is_whole_let || lints.is_empty() {
                flow.steps.append(&mut own.steps);
            } else {
                flow.steps.extend([Step::Code(lints), Step::Braces(own.steps), Step::Code(quote!(;))]);
            }
            flow.falls_through &= own.falls_through;
            if let Some(piece) = self.reached(after) {
                flow.steps.extend(flow.falls_through.then(|| self.goto(after)));
                flow.falls_through = false;
                return (flow, Some(piece));
            }
        }
        (flow, None)
    }

    pub(super) fn plain(&mut self, statement: Stmt, sink: Sink) -> Step {
        match statement {
            Stmt::Local(declaration) => {
                let pattern = declaration.pat.clone();
                let has_value = declaration.init.is_some();
                let is_inert = declaration.init.as_ref().is_some_and(|init| self.has_nothing_to_drop(&init.expr));
                let tokens = self.statement(Stmt::Local(declaration));
                let locals = self.declare_let(&pattern, has_value);
                locals.iter().for_each(|&local| self.graph.locals[local].is_guard &= !is_inert);
                Step::Let(tokens, locals)
            }
            Stmt::Item(Item::Macro(definition)) => {
                definition.ident.iter().for_each(|name| self.define_macro(name, &definition));
                Step::Code(quote!(#[allow(unused_macros)] #definition))
            }
            Stmt::Expr(expr, None) if sink != Sink::Discard => {
                let value = self.expression(expr);
                self.deliver(sink, value)
            }
            Stmt::Expr(Expr::Verbatim(generated), None) => Step::Code(
                if generated.clone().into_iter().last().is_some_and(|last| crate::tokens::Tree::is_punct(&last, ';')) {
                    generated
                } else {
                    quote!(#generated;)
                },
            ),
            Stmt::Expr(expr, semicolon) => {
                Step::Code(self.statement(Stmt::Expr(expr, Some(semicolon.unwrap_or_default()))))
            }
            Stmt::Macro(call) => Step::Code(self.statement(Stmt::Macro(syn::StmtMacro {
                semi_token: Some(call.semi_token.unwrap_or_default()),
                ..call
            }))),
            Stmt::Item(_) => Step::Code(self.statement(statement)),
        }
    }
}
