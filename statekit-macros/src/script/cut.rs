//! Cuts a script into pieces at its waits.

use std::collections::VecDeque;
use std::mem;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprForLoop, ExprIf, ExprMatch, ExprMethodCall, Item, Pat, RangeLimits, Stmt, Type};

use super::builder::{Builder, Enclosing, Join, Sink};
use super::effects::Script;
use super::graph::{
    Ambient, Brief, Call, Graph, LocalId, LocalKind, PieceId, Step, ValueId, Wait, WaitKind, Width, broken, carrier,
};
use super::macros;
use super::parse::attributes_of;
use super::uses::{Uses, bindings, declared_by, let_bindings, patterns_in, values_declared_by, variable};
use super::waits::{Written, as_wait, core, statement_waits, waits};
use crate::analyze::lending_of;
use crate::diagnostic::in_place;
use crate::shape::Lending;
use crate::syntax::{Attributes, Mentions, bare, last_segment, relaxed};
use crate::tokens::{local, name_of, text};

pub fn into_pieces(script: &Script, mut body: Block, hoisted: TokenStream) -> Graph {
    let mut builder = Builder::new(script);
    let items = builder.take_items(&mut body);
    builder.graph.items = quote!(#hoisted #(#items)*);
    let (first, end) = (builder.new_piece(), builder.new_join());
    let sink = if script.is_latent() { Sink::Return } else { Sink::Discard };
    builder.write(first, |builder| {
        let mut steps = builder.block(body, sink, end).steps;
        steps.push(Step::Finish);
        steps
    });
    if let Some(end) = builder.reached(end) {
        builder.write(end, |_| vec![Step::Finish]);
    }
    builder.graph
}

/// Code that stays in the present piece.
#[derive(Default)]
struct Flow {
    steps: Vec<Step>,
    /// Control can reach its end.
    falls_through: bool,
}

/// What is left to do of a block.
enum Task {
    Statement(Stmt),
    /// The lint attributes of the statement before no longer hold.
    EndLints,
}

/// Whether a statement plainly never ends.
fn diverges(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(expr, _) => expr_diverges(expr),
        Stmt::Macro(call) => macros::diverges(&call.mac),
        Stmt::Local(_) | Stmt::Item(_) => false,
    }
}

/// Whether it is a block with no tail.
fn ends_in_statement(statement: &Stmt) -> bool {
    let is_tail =
        |last: &Stmt| matches!(last, Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. }));
    matches!(statement, Stmt::Expr(Expr::Block(it), _) if it.label.is_none() && !it.block.stmts.last().is_some_and(is_tail))
}

fn expr_diverges(expr: &Expr) -> bool {
    match expr {
        Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => true,
        Expr::Macro(call) => macros::diverges(&call.mac),
        Expr::Block(block) => block.label.is_none() && block.block.stmts.iter().any(diverges),
        Expr::If(choice) => {
            choice.then_branch.stmts.iter().any(diverges)
                && choice.else_branch.as_ref().is_some_and(|(_, it)| expr_diverges(it))
        }
        Expr::Match(choice) => choice.arms.iter().all(|arm| expr_diverges(&arm.body)),
        _ => false,
    }
}

/// Whether a branch ends in a value that gets its type only from the other branches, as `None` does.
fn needs_other_branches(expr: &Expr) -> bool {
    let of_block =
        |block: &Block| matches!(block.stmts.last(), Some(Stmt::Expr(tail, None)) if needs_other_branches(tail));
    match expr {
        Expr::Block(block) => of_block(&block.block),
        Expr::If(choice) => {
            of_block(&choice.then_branch) || choice.else_branch.as_ref().is_some_and(|(_, it)| needs_other_branches(it))
        }
        Expr::Match(choice) => choice.arms.iter().any(|arm| needs_other_branches(&arm.body)),
        Expr::Call(call) => {
            matches!(&*call.func, Expr::Path(it) if it.path.segments.last().is_some_and(|it| ["Ok", "Err", "new", "default"].iter().any(|name| it.ident == name)))
        }
        Expr::Macro(call) => call.mac.path.is_ident("vec"),
        _ => variable(expr).is_some_and(|name| name == "None"),
    }
}

fn into_block(expr: Expr) -> Block {
    match expr {
        Expr::Block(block) if block.label.is_none() && block.attrs.is_empty() => block.block,
        _ => Block { brace_token: Default::default(), stmts: vec![Stmt::Expr(expr, None)] },
    }
}

fn carried(value: ValueId) -> Expr {
    let (run, carrier) = (local("run"), carrier(value));
    Expr::Verbatim(quote!(#run.carried(&mut #carrier)))
}

impl Builder<'_, '_> {
    /// Takes out the items, which are in scope throughout the block. A `macro_rules!` is so only from where it stands.
    fn take_items(&mut self, block: &mut Block) -> Vec<Stmt> {
        let items: Vec<_> = block
            .stmts
            .extract_if(.., |it| matches!(it, Stmt::Item(item) if !matches!(item, Item::Macro(_))))
            .collect();
        for item in items.iter().filter_map(|it| if let Stmt::Item(item) = it { Some(item) } else { None }) {
            values_declared_by(item).into_iter().for_each(|name| self.declare_item(name));
            self.own_items.extend(declared_by(item).into_iter().map(name_of));
        }
        items
    }

    /// The statements of a block. What follows a cut goes on to `next`.
    fn block(&mut self, mut block: Block, sink: Sink, next: Join) -> Flow {
        let (mark, mut flow) = (self.mark(), Flow::default());
        let items = self.take_items(&mut block);
        if !items.is_empty() {
            let items = quote!(#(#[allow(unused)] #items)*);
            flow.steps.push(Step::Code(items.clone()));
            self.add_ambient(Ambient::Items(items));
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

        let mut tasks: VecDeque<_> = block.stmts.into_iter().map(Task::Statement).collect();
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
        self.leave(mark);
        flow
    }

    /// The code up to the first statement that another piece comes in after, and the piece for the rest.
    fn until_cut(&mut self, tasks: &mut VecDeque<Task>, sink: Sink) -> (Flow, Option<PieceId>) {
        let mut flow = Flow { steps: Vec::new(), falls_through: true };
        while let Some(task) = tasks.pop_front() {
            let Task::Statement(mut statement) = task else {
                self.lints.pop();
                continue;
            };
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
                flow.steps.push(self.plain(statement, sink));
                continue;
            }

            let lints: TokenStream =
                attributes_of(&mut statement).iter().flat_map(|all| all.lints()).map(relaxed).collect();
            self.lints.push(lints.clone());
            tasks.push_front(Task::EndLints);
            let (after, is_let) = (self.new_join(), matches!(statement, Stmt::Local(_)));
            let (mut own, rest) = self.waiting(statement, sink, after);
            let is_whole_let = is_let && rest.is_none();
            rest.into_iter().for_each(|rest| tasks.push_front(Task::Statement(rest)));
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

    fn plain(&mut self, statement: Stmt, sink: Sink) -> Step {
        match statement {
            Stmt::Local(declaration) => {
                let (pattern, has_value) = (declaration.pat.clone(), declaration.init.is_some());
                let tokens = self.statement(Stmt::Local(declaration));
                Step::Let(tokens, self.declare_let(&pattern, has_value))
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

    fn declare_let(&mut self, pattern: &Pat, has_value: bool) -> Vec<LocalId> {
        match pattern {
            Pat::Type(typed) => self.declare_typed(&typed.pat, &typed.ty, has_value),
            Pat::Ident(_) => let_bindings(pattern)
                .iter()
                .map(|it| self.declare(&it.ident, it.mutability.is_some(), LocalKind::Brief(Brief::Untyped), has_value))
                .collect(),
            _ => self.declare_pattern(pattern),
        }
    }

    fn declare_typed(&mut self, pattern: &Pat, ty: &Type, has_value: bool) -> Vec<LocalId> {
        match (pattern, bare(ty)) {
            (Pat::Ident(binding), _) if binding.subpat.is_none() => {
                let class_params: Vec<_> = self
                    .script
                    .model
                    .header
                    .all_params()
                    .map(|it| self.script.model.namings[self.script.handler.naming].reversed().param(it).name())
                    .collect();
                let lending = lending_of(ty, &|lifetime| {
                    lifetime.ident != "static" && !class_params.contains(&lifetime.to_string())
                });
                let kind = if lending == Lending::Borrow || binding.by_ref.is_some() {
                    LocalKind::Brief(Brief::Borrow)
                } else if crate::tokens::mentions(ty.to_token_stream(), "_") {
                    LocalKind::Brief(Brief::Untyped)
                } else if self.own_items.iter().any(|name| ty.mentions(name)) {
                    LocalKind::Brief(Brief::LocalType)
                } else {
                    LocalKind::Typed(Box::new(ty.clone()))
                };
                vec![self.declare(&binding.ident, binding.mutability.is_some(), kind, has_value)]
            }
            (Pat::Tuple(parts), Type::Tuple(types)) if parts.elems.len() == types.elems.len() => parts
                .elems
                .iter()
                .zip(&types.elems)
                .flat_map(|(part, ty)| self.declare_typed(part, ty, has_value))
                .collect(),
            _ => self.declare_pattern(pattern),
        }
    }

    fn declare_pattern(&mut self, pattern: &Pat) -> Vec<LocalId> {
        let declare = |it: &syn::PatIdent| {
            self.declare(&it.ident, it.mutability.is_some(), LocalKind::Brief(Brief::InPattern), true)
        };
        bindings(pattern).into_iter().map(declare).collect()
    }

    /// If the expression first takes the value of something that waits, does that, and leaves the value in its place.
    fn hoist(&mut self, expr: &mut Expr, after: Join) -> Option<Flow> {
        let first = core(expr);
        waits(self.script, first).then(|| {
            let value = self.new_value();
            self.value(mem::replace(first, carried(value)), Sink::Value(value), after).0
        })
    }

    /// A statement that holds a wait. Gives what is left of it to do after its first wait, if anything is.
    fn waiting(&mut self, mut statement: Stmt, sink: Sink, after: Join) -> (Flow, Option<Stmt>) {
        let flow = match &mut statement {
            Stmt::Local(syn::Local { init: Some(init), .. }) => self.hoist(&mut init.expr, after),
            Stmt::Expr(expr, semicolon) => {
                let needs_type = sink == Sink::Discard && semicolon.is_some() && needs_other_branches(expr);
                let is_value_of_wait = sink == Sink::Return && matches!(expr, Expr::Await(_));
                let is_operand = !std::ptr::eq::<Expr>(core(expr), expr);
                match expr {
                    _ if needs_type || is_value_of_wait || is_operand => self.hoist(expr, after),
                    Expr::If(ExprIf { cond: head, .. }) | Expr::Match(ExprMatch { expr: head, .. }) => {
                        self.hoist(head, after)
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        match (flow, statement) {
            (Some(flow), Stmt::Expr(taken @ Expr::Verbatim(_), Some(_))) => {
                (flow, Some(Stmt::Expr(Expr::Verbatim(quote!(let _ = #taken;)), None)))
            }
            (Some(flow), statement) => (flow, Some(statement)),
            (None, Stmt::Local(declaration)) => (self.let_else(declaration, after), None),
            (None, Stmt::Expr(expr, _)) => self.value(expr, sink, after),
            (None, statement) => (Flow { steps: vec![self.plain(statement, sink)], falls_through: true }, None),
        }
    }

    fn let_else(&mut self, mut declaration: syn::Local, after: Join) -> Flow {
        let otherwise = declaration.init.as_mut().and_then(|init| init.diverge.take());
        let (pattern, attributes) = (declaration.pat, declaration.attrs);
        let value = declaration.init.map(|init| self.expression(*init.expr));
        self.branch();
        let otherwise =
            otherwise.map(|(_, block)| self.block(into_block(*block), Sink::Discard, after)).unwrap_or_default();
        let locals = self.declare_let(&pattern, true);
        let steps = vec![
            Step::Code(quote!(#[allow(unused_mut)] #(#attributes)* let #pattern = #value else)),
            Step::Braces(otherwise.steps),
            Step::Code(quote!(;)),
            Step::Let(TokenStream::new(), locals),
        ];
        Flow { steps, falls_through: true }
    }

    /// An expression that holds a wait, other than in its first part.
    fn value(&mut self, expr: Expr, sink: Sink, after: Join) -> (Flow, Option<Stmt>) {
        let head_waits = matches!(&expr, Expr::If(ExprIf { cond: head, .. }) | Expr::Match(ExprMatch { expr: head, .. }) if waits(self.script, head));
        let flow = match expr {
            _ if head_waits => {
                let inner = self.block(into_block(expr), sink, after);
                Flow { steps: vec![Step::Braces(inner.steps)], ..inner }
            }
            Expr::If(choice) => self.choice(choice, sink, after),
            Expr::Match(choice) => self.arms(choice, sink, after),
            Expr::Block(block) => self.labelled(block, sink, after),
            Expr::Loop(repeat) => self.repeat(repeat.label, repeat.body, sink, after),
            Expr::While(repeat) => {
                let (cond, body, label) =
                    (repeat.cond, repeat.body, &repeat.label.as_ref().map(|label| label.name.clone()));
                let leave = Stmt::Expr(
                    Expr::Break(syn::ExprBreak {
                        attrs: Vec::new(),
                        break_token: Default::default(),
                        label: label.clone(),
                        expr: None,
                    }),
                    Some(Default::default()),
                );
                let otherwise = syn::ExprBlock {
                    attrs: Vec::new(),
                    label: None,
                    block: Block { brace_token: Default::default(), stmts: vec![leave] },
                };
                let round = ExprIf {
                    attrs: Vec::new(),
                    if_token: syn::Token![if](repeat.while_token.span),
                    cond,
                    then_branch: body,
                    else_branch: Some((Default::default(), Box::new(Expr::Block(otherwise)))),
                };
                self.repeat(repeat.label, into_block(Expr::If(round)), sink, after)
            }
            Expr::ForLoop(each) => {
                return (
                    self.count(each, after),
                    (sink != Sink::Discard).then(|| Stmt::Expr(Expr::Verbatim(quote!(())), None)),
                );
            }
            _ => self.wait(&expr, sink, after),
        };
        (flow, None)
    }

    /// A block after a head, whose patterns declare variables for it.
    fn branch_block(&mut self, patterns: &[&Pat], block: Block, sink: Sink, after: Join, flow: &mut Flow) {
        let mark = self.mark();
        self.branch();
        patterns.iter().for_each(|pattern| _ = self.declare_pattern(pattern));
        let inner = self.block(block, sink, after);
        self.leave(mark);
        flow.steps.push(Step::Braces(inner.steps));
        flow.falls_through |= inner.falls_through;
    }

    fn choice(&mut self, mut choice: ExprIf, sink: Sink, after: Join) -> Flow {
        let mut flow = Flow::default();
        // A loop, since a chain of `else if` may be long.
        let last = loop {
            let patterns: Vec<_> = patterns_in(&choice.cond).into_iter().cloned().collect();
            let (keyword, condition) = (choice.if_token, self.expression(*choice.cond));
            flow.steps.push(Step::Code(quote!(#keyword #condition)));
            self.branch_block(&patterns.iter().collect::<Vec<_>>(), choice.then_branch, sink, after, &mut flow);
            match choice.else_branch.map(|(_, otherwise)| *otherwise) {
                Some(Expr::If(next)) if !waits(self.script, &next.cond) => choice = next,
                last => break last,
            }
            flow.steps.push(Step::Code(quote!(else)));
        };
        if last.is_some() || sink != Sink::Discard {
            flow.steps.push(Step::Code(quote!(else)));
            let block = last.map_or_else(|| Block { brace_token: Default::default(), stmts: Vec::new() }, into_block);
            self.branch_block(&[], block, sink, after, &mut flow);
        } else {
            flow.falls_through = true;
        }
        flow
    }

    fn arms(&mut self, choice: ExprMatch, sink: Sink, after: Join) -> Flow {
        let (keyword, value, mut arms) = (choice.match_token, self.expression(*choice.expr), Flow::default());
        for syn::Arm { attrs, mut pat, body, .. } in choice.arms {
            self.note(Uses::of(|uses| uses.arm_head(&pat)));
            let mut patterns = vec![pat.clone()];
            if let Pat::Guard(guarded) = &mut pat {
                patterns.extend(patterns_in(&guarded.guard).into_iter().cloned());
                self.take_guard(&mut guarded.guard);
            }
            arms.steps.push(Step::Code(quote!(#(#attrs)* #pat =>)));
            self.lints.push(attrs.lints().map(relaxed).collect());
            self.branch_block(&patterns.iter().collect::<Vec<_>>(), into_block(*body), sink, after, &mut arms);
            self.lints.pop();
        }
        Flow {
            steps: vec![Step::Code(quote!(#keyword #value)), Step::Braces(arms.steps)],
            falls_through: arms.falls_through,
        }
    }

    fn labelled(&mut self, block: syn::ExprBlock, sink: Sink, after: Join) -> Flow {
        let Some(label) = block.label else {
            let inner = self.block(block.block, sink, after);
            return Flow { steps: vec![Step::Braces(inner.steps)], ..inner };
        };
        let written_in = Some(self.current());
        self.enclosing.push(Enclosing {
            label: Some(label.clone()),
            head: None,
            after,
            sink,
            written_in,
            is_left_there: false,
        });
        let mut inner = self.block(block.block, sink, after);
        let is_left = self.enclosing.pop().is_some_and(|enclosing| enclosing.is_left_there);
        if sink == Sink::Discard || !is_left {
            return Flow {
                steps: vec![Step::Code(quote!(#label)), Step::Braces(inner.steps)],
                falls_through: inner.falls_through || is_left,
            };
        }
        // Only a `break` gives the block a value: its tail has been delivered already.
        let value = broken();
        inner.steps.push(if inner.falls_through { self.goto(after) } else { Step::Finish });
        let steps = vec![
            Step::Code(quote!(let #value = #label)),
            Step::Braces(inner.steps),
            Step::Code(quote!(;)),
            self.deliver(sink, quote!(#value)),
        ];
        Flow { steps, falls_through: sink != Sink::Return }
    }

    fn repeat(&mut self, label: Option<syn::Label>, body: Block, sink: Sink, after: Join) -> Flow {
        let head = self.new_join();
        let (enter, piece) = (self.goto(head), self.piece_of(head));
        self.enclosing.push(Enclosing {
            label,
            head: Some(piece),
            after,
            sink,
            written_in: None,
            is_left_there: false,
        });
        self.write(piece, |this| this.round(body, head));
        self.enclosing.pop();
        Flow { steps: vec![enter], falls_through: false }
    }

    fn round(&mut self, body: Block, next: Join) -> Vec<Step> {
        let body = self.block(body, Sink::Discard, next);
        [Step::Braces(body.steps)].into_iter().chain(body.falls_through.then(|| self.goto(next))).collect()
    }

    fn count(&mut self, each: ExprForLoop, after: Join) -> Flow {
        let mut iterator = *each.expr;
        while let Expr::Paren(inner) = iterator {
            iterator = *inner.expr;
        }
        let (range, is_inclusive, width) = match &iterator {
            Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), limits, .. }) => {
                let width = match [start, end] {
                    bounds if bounds.iter().all(|it| self.is_constant(it)) => {
                        Width::Between(quote!(#start), quote!(#end))
                    }
                    bounds if bounds.iter().any(|it| self.has_32_bits(it)) => Width::Bits32,
                    _ => Width::Bits64,
                };
                let is_inclusive = matches!(limits, RangeLimits::Closed(_));
                (self.expression(iterator), is_inclusive, width)
            }
            _ => {
                let message = "a `for` loop that waits must count over `a..b` or `a..=b`, whose progress can be saved; \
                               write `for index in 0..items.len()`, and take `items[index]` inside";
                (in_place(iterator.to_token_stream().into_iter().next().span(), message), false, Width::Bits64)
            }
        };
        let (mark, pattern, after_loop) = (self.mark(), *each.pat, self.piece_of(after));
        let name = local(&format!("counter_{}", self.graph.locals.len()));
        let variable = bindings(&pattern).first().map_or("_".to_owned(), |binding| name_of(&binding.ident));
        let counter = self.declare(&name, false, LocalKind::Counter { width, variable }, false);
        let (round, next) = (self.new_piece(), self.new_join());
        let start = Step::Count { counter, range, is_inclusive, round: self.link(round), after: self.link(after_loop) };

        let head = Some(self.piece_of(next));
        self.enclosing.push(Enclosing {
            label: each.label,
            head,
            after,
            sink: Sink::Discard,
            written_in: None,
            is_left_there: false,
        });
        self.write(round, |this| {
            let mark = this.mark();
            this.read(counter, name.span());
            match &pattern {
                Pat::Ident(it) if it.mutability.is_none() && it.by_ref.is_none() => {
                    _ = this.declare(&it.ident, false, LocalKind::Counted(counter), true)
                }
                _ => _ = this.declare_pattern(&pattern),
            }
            let mut steps = vec![Step::Let(quote!(let #pattern = #name.current;), this.local_named_by(&pattern))];
            steps.extend(this.round(each.body, next));
            this.leave(mark);
            steps
        });
        self.enclosing.pop();
        let following = self.piece_of(next);
        self.write(following, |this| {
            this.read(counter, name.span());
            vec![Step::CountOn { counter, round: this.link(round), after: this.link(after_loop) }]
        });
        self.leave(mark);
        Flow { steps: vec![start], falls_through: false }
    }

    fn local_named_by(&self, pattern: &Pat) -> Vec<LocalId> {
        bindings(pattern).iter().filter_map(|binding| self.local_named(&name_of(&binding.ident))).collect()
    }

    /// Whether it is a literal, or a name in capitals that means the same outside the script.
    fn is_constant(&self, bound: &Expr) -> bool {
        let (script, name) = (self.script, variable(bound).map(name_of));
        let naming = &script.model.namings[script.handler.naming];
        match (bound, name) {
            (Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(_), .. }), _) => true,
            (Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }), _) => self.is_constant(expr),
            (_, Some(name)) => {
                let is_param =
                    script.model.header.all_params().any(|param| naming.reversed().param(param).name() == name);
                let is_declared = self.local_named(&name).is_some() || self.own_items.contains(&name);
                let may_import = crate::tokens::mentions(script.handler.syntax.body.stream(), "use");
                !name.contains(char::is_lowercase) && !is_param && !is_declared && !may_import
            }
            _ => false,
        }
    }

    /// Whether the expression plainly has an integer type of at most 32 bits.
    fn has_32_bits(&self, bound: &Expr) -> bool {
        let is_narrow = |name: &str| ["i8", "i16", "i32", "u8", "u16", "u32"].contains(&name);
        let is_narrow_type = |ty: &Type| last_segment(ty).is_some_and(|(name, _)| is_narrow(&name.to_string()));
        match bound {
            Expr::Cast(cast) => is_narrow_type(&cast.ty),
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => is_narrow(number.suffix()),
            _ => {
                let local = variable(bound).and_then(|name| self.local_named(&name_of(name)));
                local.is_some_and(
                    |local| matches!(&self.graph.locals[local].kind, LocalKind::Typed(ty) if is_narrow_type(ty)),
                )
            }
        }
    }

    fn wait(&mut self, expr: &Expr, sink: Sink, after: Join) -> Flow {
        let Some(written) = as_wait(self.script, expr) else { return Flow::default() };
        let repeated = match written {
            Written::Sleep(argument) | Written::Until(argument) => vec![argument],
            Written::Within(condition, length) => vec![condition, length],
            Written::NextUpdate | Written::Call(_) => Vec::new(),
        };
        let mut tokens = |expr: &Expr| self.expression(expr.clone());
        let kind = match written {
            Written::Sleep(length) => WaitKind::Sleep(tokens(length)),
            Written::Until(condition) => WaitKind::Until(tokens(condition)),
            Written::Within(condition, length) => WaitKind::Within(tokens(condition), tokens(length)),
            Written::NextUpdate => WaitKind::NextUpdate,
            Written::Call(call) => WaitKind::Call(self.call(call)),
        };
        let is_call = matches!(kind, WaitKind::Call(_));
        let may_end_code = is_call
            || repeated.iter().any(|it| self.script.effects(|search| syn::visit::Visit::visit_expr(search, it)).any());
        let (resume, after, current) = (self.new_piece(), self.piece_of(after), self.current());
        let result = if let Sink::Value(value) = sink { Some(value) } else { None };
        let wait = self.graph.waits.push(Wait { kind, may_end_code, result, resume, after });
        self.link(resume);
        self.link(after);
        self.graph.pieces[current].effects.on_object |= is_call;
        self.write(resume, |this| {
            repeated.iter().for_each(|argument| this.note_expression(argument));
            this.link(after);
            vec![Step::Resume(wait)]
        });
        self.graph.pieces[resume].resumes = Some(wait);
        self.graph.pieces[resume].effects.on_object |= is_call;
        Flow { steps: vec![Step::Arrive(wait)], falls_through: false }
    }

    fn call(&mut self, call: &ExprMethodCall) -> Call {
        let (model, receiver, method) = (self.script.model, &call.receiver, &call.method);
        let function = model.function(method).unwrap_or_default();
        let (types, passed_on) =
            (&model.shape.functions[function].signature.params, 1 + usize::from(model.shape.context.is_some()));
        let mut compiled = Call {
            function,
            callee: quote!(#receiver.#method),
            span: method.span(),
            arguments: Vec::new(),
            passed_on: Vec::new(),
        };
        if call.args.len() != types.len() || types.len() < passed_on {
            let message = format!("`{}` takes `{}`; change this call to match", name_of(method), types.join(", "));
            let error = in_place(call.paren_token.span.join(), message);
            compiled.arguments = vec![error.clone(); types.len().saturating_sub(passed_on)];
            compiled.passed_on = vec![error; passed_on];
            return compiled;
        }
        let own = self.script.handler.syntax.params();
        for (place, argument) in call.args.iter().enumerate() {
            let from_end = call.args.len() - 1 - place;
            if from_end >= passed_on {
                compiled.arguments.push(self.expression(argument.clone()));
                continue;
            }
            let param = own.iter().rev().nth(from_end).and_then(|param| let_bindings(&param.pat).pop());
            let name = match argument {
                Expr::Reference(syn::ExprReference { expr, .. }) if matches!(**expr, Expr::Unary(_)) => {
                    if let Expr::Unary(it) = &**expr {
                        variable(&it.expr)
                    } else {
                        None
                    }
                }
                _ => variable(argument),
            };
            let is_own = name
                .zip(param)
                .is_some_and(|(name, param)| *name == param.ident && self.local_named(&name_of(name)).is_none());
            compiled.passed_on.push(if is_own {
                argument.to_token_stream()
            } else {
                let what = if from_end + 1 == passed_on { "`dt`" } else { "context" };
                let message = format!(
                    "a latent function always gets the {what} of the present `update`, and not `{}`; name that \
                     parameter of this script, and pass it on as it is",
                    text(argument)
                );
                in_place(argument.to_token_stream().into_iter().next().span(), message)
            });
        }
        compiled
    }
}
