//! Finds what stands around each wait.
//!
//! The code on one side of a wait is the sum of its statements. Waits and the heads of branches and loops are left out,
//! so that sum stays the same when other waits come and go, and when branches are swapped.

use std::collections::HashMap;
use std::ops::Range;

use syn::{Block, Expr, ExprIf, Stmt};

use super::digest::{Digest, joined, of_code, of_word};
use crate::script::effects::Script;
use crate::script::uses::bindings;
use crate::script::waits::{Awaited, Written, as_wait, first_part, statement_waits, waits};
use crate::tokens::name_of;

/// The neighbour of a wait at either end of a branch, a loop or the script.
const EDGE: Digest = 0;

#[derive(Default)]
pub struct Site {
    /// Whether it is a sleep, a call or the like.
    pub kind: Digest,
    /// Its kind and its arguments.
    pub text: Digest,
    /// The latent function or the event. A save has its name apart, since that may be an alias.
    pub awaited: Option<String>,
    /// The code on the way to it.
    pub before: Digest,
    /// The code on the way from it to the end.
    pub after: Digest,
    /// The statement or the wait on each side.
    pub previous: Digest,
    pub next: Digest,
    /// The heads of the branches and loops that it is in.
    pub way: Digest,
    /// Waits with nothing between them have the same number.
    pub run: usize,
}

pub fn survey(script: &Script, statements: &[Stmt]) -> Vec<Site> {
    let mut walk = Walk {
        script,
        sites: Vec::new(),
        variables: Vec::new(),
        sum: 0,
        last: EDGE,
        way: 0,
        taken: HashMap::new(),
        run: 0,
    };
    statements.iter().for_each(|statement| walk.statement(statement));
    for site in &mut walk.sites {
        site.after = site.after.wrapping_add(walk.sum).wrapping_sub(site.before);
    }
    walk.sites
}

struct Walk<'a, 'm> {
    script: &'a Script<'m>,
    sites: Vec<Site>,
    /// Those of the `for` loops around the present code.
    variables: Vec<String>,
    /// The code on the way here.
    sum: Digest,
    last: Digest,
    way: Digest,
    /// How often each way has come so far, which tells two loops side by side apart.
    taken: HashMap<Digest, u64>,
    run: usize,
}

/// One of the ways through an `if`, a `match` or a `let` with an `else`.
struct Arm {
    sites: Range<usize>,
    sum: Digest,
}

impl Walk<'_, '_> {
    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(expr, _) => self.expression(expr),
            Stmt::Local(syn::Local { init: Some(init), .. }) if statement_waits(self.script, statement) => {
                self.head(&init.expr);
                let otherwise =
                    init.diverge.iter().map(|(_, it)| self.arm(of_word("else"), |this| this.expression(it)));
                let arms: Vec<_> = otherwise.collect();
                self.join(&arms);
            }
            // rustfmt sorts imports, and an item runs no code where it stands.
            Stmt::Item(_) => {}
            _ => self.code(of_code(statement, &self.variables)),
        }
    }

    fn block(&mut self, block: &Block) {
        block.stmts.iter().for_each(|statement| self.statement(statement));
    }

    fn expression(&mut self, expr: &Expr) {
        if let Some(wait) = as_wait(self.script, expr) {
            return self.wait(&wait);
        }
        match expr {
            Expr::Block(it) => self.block(&it.block),
            Expr::Loop(it) => self.repeat(|this| this.block(&it.body)),
            Expr::While(it) => self.repeat(|this| {
                this.head(&it.cond);
                this.block(&it.body);
            }),
            Expr::ForLoop(it) => self.repeat(|this| {
                this.variables.push(bindings(&it.pat).first().map(|it| name_of(&it.ident)).unwrap_or_default());
                this.block(&it.body);
                this.variables.pop();
            }),
            Expr::If(choice) => self.choice(choice),
            Expr::Match(choice) => {
                self.head(&choice.expr);
                let arm = |it: &syn::Arm| self.arm(of_code(&it.pat, &self.variables), |this| this.expression(&it.body));
                let arms: Vec<_> = choice.arms.iter().map(arm).collect();
                self.join(&arms);
            }
            _ => match first_part(expr).filter(|part| waits(self.script, part)) {
                Some(part) => self.expression(part),
                None => self.code(of_code(expr, &self.variables)),
            },
        }
    }

    fn head(&mut self, head: &Expr) {
        if waits(self.script, head) {
            self.expression(head);
        }
    }

    /// A loop, since a chain of `else if` may be long.
    fn choice(&mut self, mut choice: &ExprIf) {
        let mut arms = Vec::new();
        self.head(&choice.cond);
        loop {
            let head = of_code(&choice.cond, &self.variables);
            arms.push(self.arm(head, |this| this.block(&choice.then_branch)));
            match choice.else_branch.as_ref().map(|(_, otherwise)| &**otherwise) {
                Some(Expr::If(next)) if !waits(self.script, &next.cond) => choice = next,
                last => {
                    arms.extend(last.map(|last| self.arm(joined([head]), |this| this.expression(last))));
                    return self.join(&arms);
                }
            }
        }
    }

    fn repeat(&mut self, body: impl FnOnce(&mut Self)) {
        let body = self.arm(of_word("loop"), body);
        self.join(&[body]);
    }

    fn arm(&mut self, head: Digest, body: impl FnOnce(&mut Self)) -> Arm {
        let first = self.sites.len();
        let sum = self.sum;
        let way = self.way;
        let taken = self.taken.entry(joined([way, head])).or_default();
        self.way = joined([way, head, *taken]);
        *taken += 1;
        self.part(EDGE);
        body(self);
        self.part(EDGE);
        let arm = Arm { sites: first..self.sites.len(), sum: self.sum.wrapping_sub(sum) };
        (self.sum, self.way) = (sum, way);
        arm
    }

    /// The other arms are neither before a wait nor after it.
    fn join(&mut self, arms: &[Arm]) {
        let all = arms.iter().fold(0, |all: Digest, arm| all.wrapping_add(arm.sum));
        for arm in arms {
            let others = all.wrapping_sub(arm.sum);
            self.sites[arm.sites.clone()].iter_mut().for_each(|site| site.after = site.after.wrapping_sub(others));
        }
        self.sum = self.sum.wrapping_add(all);
    }

    fn code(&mut self, digest: Digest) {
        self.sum = self.sum.wrapping_add(digest);
        self.part(digest);
    }

    /// Something other than a wait comes next.
    fn part(&mut self, digest: Digest) {
        self.follow(digest);
        self.run += 1;
    }

    fn follow(&mut self, digest: Digest) {
        if let Some(site) = self.sites.last_mut().filter(|site| site.run == self.run) {
            site.next = digest;
        }
        self.last = digest;
    }

    fn wait(&mut self, Written { awaited, seconds, unless }: &Written) {
        let shape = &self.script.model.shape;
        let (kind, name, arguments) = match awaited {
            Awaited::Sleep => ("sleep", None, Vec::new()),
            Awaited::Until(condition) => ("until", None, vec![*condition]),
            Awaited::NextUpdate => ("next_update", None, Vec::new()),
            Awaited::Event(event) => ("called", Some(shape.functions[shape.events[*event]].name.clone()), Vec::new()),
            Awaited::Call(call) => ("call", Some(name_of(&call.method)), call.args.iter().collect()),
        };
        let kind = of_word(kind);
        let parts = arguments.iter().chain(seconds).chain(unless).map(|part| of_code(part, &self.variables));
        let text = joined([kind].into_iter().chain(parts));
        let Self { sum: before, last: previous, way, run, .. } = *self;
        self.follow(text);
        self.sites.push(Site { kind, text, awaited: name, before, after: 0, previous, next: EDGE, way, run });
    }
}
