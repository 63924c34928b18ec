//! Compiles a label to a `match` on its position.
//!
//! Code keeps its place among the user's own `if`s, `match`es and loops for as long as it can. Only what follows a
//! wait, and the head of a loop that holds one, becomes a *piece*: an arm of its own, which other code goes to.

mod endings;
mod items;
mod locals;

use proc_macro2::{Span, TokenStream};

use self::endings::{Pending, can_test_inside, with_tests};
use self::locals::Locals;
use super::{Rewriter, reach};
use crate::errors::in_place;
use crate::lists::Listed;
use crate::paths::{local, number, script_loop};
use crate::syntax::{Block, Statement, StatementKind, Tokens, Wait};
use crate::tokens::{Token, reread, span_of, stream};

/// A piece's number, given out when something first goes there.
type Next = Option<usize>;

/// A loop or a labelled block that holds a wait. A piece inside it needs a stand-in for `break` and `continue`.
struct Enclosing {
    label: TokenStream,
    head: Option<usize>,
    after: usize,
}

struct Compiler<'a, 'b> {
    rewriter: &'a mut Rewriter<'b>,
    /// The position of the latest wait.
    position: usize,
    pieces: Vec<TokenStream>,
    /// The arm that goes on from each wait.
    resumes: Vec<TokenStream>,
    /// Items are visible throughout their block, so the label's own move above the pieces that it is cut into.
    items: TokenStream,
    enclosing: Vec<Enclosing>,
    /// Whether the piece being written could make a transition.
    watches: bool,
    /// The macros that the label defines. Unlike any other, they can name `self`.
    own_macros: Vec<String>,
    /// The items of each enclosing block that waits, which every piece of that block repeats. `None` if some such
    /// item would not be the same twice, so that all must move up.
    scopes: Option<Vec<TokenStream>>,
    /// In the latest statement: where an error in the test after it is shown.
    latest: Span,
}

pub fn compile(rewriter: &mut Rewriter, block: &Block) -> TokenStream {
    let handler = rewriter.handler;
    let version = handler.function.and_then(|it| rewriter.class.shape.blocks[handler.block].version(it));
    let position = version.and_then(|version| version.script.as_ref()).map_or(0, |script| script.start);
    let (pieces, resumes, items, enclosing) = Default::default();
    let (watches, own_macros, latest) = (false, Vec::new(), Span::call_site());
    let scopes = items::inner_ones_can_repeat(block).then(Vec::new);
    let mut compiler =
        Compiler { rewriter, position, pieces, resumes, items, enclosing, watches, own_macros, scopes, latest };
    let (first, mut end) = (compiler.new_piece(), None);
    compiler.piece(first, &block.statements, Locals::default(), &mut end);
    if let Some(end) = end {
        compiler.pieces[end] = code!(return;);
    }

    let Compiler { pieces, resumes, items, .. } = compiler;
    let (run, piece, script, numbers) =
        (local("run"), local("piece"), script_loop(), (0..pieces.len()).map_list(number));
    let start = number(position);
    code! {
        #items
        let mut #piece: u32 = match #run.position() { #resumes #start => #run.begin(), _ => return #run.idle() };
        #script: loop {
            match #piece { #(#numbers => { #pieces })* _ => return }
        }
    }
}

fn go_to(number_of_piece: usize) -> TokenStream {
    let (piece, script, number) = (local("piece"), script_loop(), number(number_of_piece));
    code!(#[allow(unreachable_code)] { #piece = #number; continue #script; };)
}

impl Compiler<'_, '_> {
    fn new_piece(&mut self) -> usize {
        self.pieces.push(TokenStream::new());
        self.pieces.len() - 1
    }

    fn piece_for(&mut self, next: &mut Next) -> usize {
        *next.get_or_insert_with(|| self.new_piece())
    }

    /// Writes the piece for `statements`, and those for what follows each of their waits. A loop, not recursion,
    /// since a label may have thousands.
    fn piece(&mut self, mut piece: usize, mut statements: &[Statement], mut locals: Locals, next: &mut Next) {
        let outer_watches = self.watches;
        loop {
            self.watches = false;
            locals.pass_wait();
            let (mut code, rest) = self.until_cut(statements, &mut locals, true, Pending::default());
            if rest.is_none() && !statements.last().is_some_and(diverges) {
                code.extend(go_to(self.piece_for(next)));
            }
            self.finish_piece(piece, code);
            let Some((following, rest)) = rest else { break };
            (piece, statements) = (following, rest);
        }
        self.watches = outer_watches;
    }

    fn finish_piece(&mut self, piece: usize, mut code: TokenStream) {
        let again = local("again");
        code = self.in_scope(code);
        for Enclosing { label, head, after } in self.enclosing.iter().rev() {
            let after = go_to(*after);
            code = match head.map(go_to) {
                Some(head) => {
                    code!(let mut #again = false; #label loop { if #again { #head } #again = true; #code } #after)
                }
                None => code!(#label { #code } #after),
            };
        }
        let watch = self.watches.then(|| self.watch());
        self.pieces[piece] = code!(#watch #code);
    }

    fn in_scope(&self, mut code: TokenStream) -> TokenStream {
        for items in self.scopes.as_deref().unwrap_or_default().iter().rev() {
            if !items.is_empty() {
                code = code!({ #items #code });
            }
        }
        code
    }

    /// A block's code, in place. If it is cut, what follows the cut goes on to `next`.
    fn block(&mut self, block: &Block, mut locals: Locals, pending: Pending, next: &mut Next) -> TokenStream {
        if let Some(scopes) = self.scopes.as_mut().filter(|_| block.has_wait()) {
            scopes.push(items::copy(block));
        }
        let (code, rest) = self.until_cut(&block.statements, &mut locals, block.has_wait(), pending);
        if let Some((piece, rest)) = rest {
            self.piece(piece, rest, locals, next);
        }
        let items = self.scopes.as_mut().filter(|_| block.has_wait()).and_then(Vec::pop);
        code!(#items #code)
    }

    /// The code up to the first statement that other code must be able to come in after, and the piece for the rest.
    fn until_cut<'s>(
        &mut self,
        statements: &'s [Statement],
        locals: &mut Locals,
        hoists: bool,
        mut pending: Pending,
    ) -> (TokenStream, Option<(usize, &'s [Statement])>) {
        let mut code = TokenStream::new();
        code.extend(pending.take(statements).then(|| self.stop_if_ended()));
        for (place, statement) in statements.iter().enumerate() {
            let (rest, mut after) = (&statements[place + 1..], None);
            let may_end_code = self.statement(statement, locals, hoists, &mut after, &mut code);
            if let Some(piece) = after {
                if may_end_code {
                    code.extend(self.stop_if_ended());
                }
                code.extend(go_to(piece));
                return (code, Some((piece, rest)));
            }

            if may_end_code {
                pending.set();
            }
            if matches!(statement.kind, StatementKind::Let) {
                pending.declare(self.rewriter.class, &statement.written, rest);
            }
            code.extend(pending.take(rest).then(|| self.stop_if_ended()));
        }
        (code, None)
    }

    /// Adds the statement to `code`, and tells whether a test for a transition must follow it.
    fn statement(
        &mut self,
        statement: &Statement,
        locals: &mut Locals,
        hoists: bool,
        after: &mut Next,
        code: &mut TokenStream,
    ) -> bool {
        let written = &statement.written;
        self.latest = written.iter().find_map(Token::nameless_span).unwrap_or_else(Span::call_site);
        match &statement.kind {
            StatementKind::Item => {
                if let [.., keyword, _, name, _] = written.as_slice()
                    && keyword.is("macro_rules")
                {
                    self.own_macros.extend(name.word().map(str::to_owned));
                }
                if !hoists {
                    code.extend(stream(written));
                } else if self.scopes.as_ref().is_none_or(Vec::is_empty) {
                    self.items.extend(stream(written));
                }
            }
            StatementKind::Wait(wait, argument) => code.extend(self.wait(*wait, argument, locals, after)),
            StatementKind::Expression
                if written.len() == 2 && Wait::of(&written[0]).is_some() && written[1].parens().is_some() =>
            {
                let error = in_place(written[0].span(), "a wait needs `.await`, as in `sleep(1.0).await;`");
                code.extend(code!(#error;));
            }
            _ if statement.waits
                || self.may_end_code(written)
                    && !matches!(statement.kind, StatementKind::Let | StatementKind::Expression) =>
            {
                return self.compound(statement, locals, after, code);
            }
            kind => {
                let tested = with_tests(self.rewriter.class, written, &reread(self.stop_if_ended()));
                let (errors, tokens) = (locals.check(written), self.rewriter.rewritten(&tested));
                code.extend(code!(#errors #tokens;));
                if matches!(kind, StatementKind::Let) {
                    locals.bind(locals::bound_by(written));
                }
                return self.may_end_code(written);
            }
        }
        false
    }

    fn compound(
        &mut self,
        statement: &Statement,
        locals: &mut Locals,
        after: &mut Next,
        code: &mut TokenStream,
    ) -> bool {
        match &statement.kind {
            StatementKind::If(arms) => self.branches(None, arms, locals, after, code),
            StatementKind::Match(head, arms) => self.branches(Some(head), arms, locals, after, code),
            StatementKind::Loop(label, head, body) if !statement.waits || head.is_empty() && label.is_empty() => {
                let (errors, label) = (locals.check(head), stream(label));
                let whole = self.arm(head, body, head, locals, after);
                code.extend(code!(#errors #label #whole));
                self.may_end_code(head)
            }
            StatementKind::Loop(label, head, body) => {
                code.extend(self.waiting_loop(stream(label), head, body, locals, after));
                false
            }
            _ => false,
        }
    }

    fn branches(
        &mut self,
        scrutinee: Option<&Tokens>,
        arms: &[(Tokens, Block)],
        locals: &mut Locals,
        after: &mut Next,
        code: &mut TokenStream,
    ) -> bool {
        let mut heads = scrutinee.cloned().unwrap_or_default();
        code.extend(locals.check(&heads));
        for (head, _) in arms {
            heads.extend_from_slice(head);
            code.extend(locals.check(head));
        }
        let arms = arms.iter().map(|(head, block)| self.arm(head, block, &heads, locals, after)).joined();
        code.extend(match scrutinee.map(|scrutinee| self.rewriter.rewritten(scrutinee)) {
            Some(scrutinee) => code!(#scrutinee { #arms }),
            None => arms,
        });
        self.may_end_code(&heads)
    }

    /// A head, such as `while x` or `Some(x) =>`, with its block. `before` is all that may run before the block does.
    fn arm(
        &mut self,
        head: &[Token],
        block: &Block,
        before: &[Token],
        locals: &Locals,
        next: &mut Next,
    ) -> TokenStream {
        let mut locals = locals.clone();
        locals.bind(locals::bound_by(head));
        let declaration = if before.first().is_some_and(|keyword| keyword.is("match")) { before } else { head };
        let mut pending = Pending::default();
        if self.may_end_code(before) && can_test_inside(head, &block.statements) {
            pending = Pending::after_head(self.rewriter.class, head, declaration, &block.statements);
        }
        let (head, body) = (self.rewriter.rewritten(head), self.block(block, locals, pending, next));
        code!(#head { #body })
    }

    fn waiting_loop(
        &mut self,
        label: TokenStream,
        head: &[Token],
        body: &Block,
        locals: &Locals,
        after: &mut Next,
    ) -> TokenStream {
        let after = self.piece_for(after);
        if head.is_empty() {
            self.enclosing.push(Enclosing { label: label.clone(), head: None, after });
            let block = self.arm(head, body, head, locals, &mut Some(after));
            self.enclosing.pop();
            return code!(#label #block);
        }

        let (piece, mut locals) = (self.new_piece(), locals.clone());
        let outer_watches = std::mem::replace(&mut self.watches, false);
        locals.pass_wait();
        let errors = locals.check(head);
        self.enclosing.push(Enclosing { label: label.clone(), head: Some(piece), after });
        let whole = self.arm(head, body, head, &locals, &mut Some(piece));
        self.enclosing.pop();
        let (test, leave) = (self.may_end_code(head).then(|| self.stop_if_ended()), go_to(after));
        self.finish_piece(piece, code!(#errors #label #whole #test #leave));
        self.watches = outer_watches;
        go_to(piece)
    }

    fn wait(&mut self, wait: Wait, argument: &Token, locals: &Locals, after: &mut Next) -> TokenStream {
        let (tokens, mut locals) = (argument.children(), locals.clone());
        let tokens = crate::tokens::split_expressions(tokens).first().copied().unwrap_or_default();
        // The argument is evaluated again in later updates, when no local is left.
        locals.pass_wait();
        let (errors, expression, ends) =
            (locals.check(tokens), self.rewriter.rewritten(tokens), self.may_end_code(tokens));
        self.position += 1;
        let (position, after) = (number(self.position), number(self.piece_for(after)));
        let (run, dt, value) = (local("run"), local("dt"), local("value"));
        let ty = if wait == Wait::Sleep { code!(f32) } else { code!(bool) };
        let (watch, test) = (ends.then(|| self.watch()), ends.then(|| self.stop_if_ended()));
        let evaluate = code_at!(span_of(tokens)=> #errors let #value: ::core::primitive::#ty = #expression; #test);
        let (arrive, is_over) = match wait {
            Wait::Sleep => (code!(#run.start_sleep(#position, #value); return;), code!(#run.slept(#value, #dt))),
            Wait::Until => (code!(if !#run.start_until(#position, #value) { return; }), code!(#run.waited(#value))),
        };
        let resume = self.in_scope(code!(#watch #evaluate if !#is_over { return; } #after));
        self.resumes.push(code!(#position => { #resume }));
        code!({ #evaluate #arrive })
    }

    fn may_end_code(&mut self, tokens: &[Token]) -> bool {
        let may = reach::scan(self.rewriter.class, tokens).may_end_code()
            || self.own_macros.iter().any(|name| crate::tokens::mentions(tokens, name));
        self.watches |= may;
        may
    }

    fn watch(&self) -> TokenStream {
        let (run, this) = (local("run"), self.rewriter.this(Span::call_site()));
        code!(#run.watch(#this);)
    }

    fn stop_if_ended(&self) -> TokenStream {
        let (run, this) = (local("run"), self.rewriter.this(self.latest));
        code!(#[allow(unreachable_code)] if #run.ended(#this) { return; };)
    }
}

fn diverges(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Expression)
        && match statement.written.as_slice() {
            [name, bang, _] if bang.is_punct('!') => name.is("jump"),
            [keyword, ..] => keyword.is_any(&["return", "break", "continue"]),
            [] => false,
        }
}
