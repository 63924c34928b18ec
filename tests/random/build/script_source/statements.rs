//! Random statements.

use super::writer::{Kind, Writer};
use crate::dialect::LABELS;

impl Writer {
    pub fn body(&mut self) -> String {
        let statements = self.scoped(|this| this.statements_with_tail(2));
        self.dialect.sequence(statements)
    }

    fn block(&mut self, depth: u32) -> String {
        let statements = self.scoped(|this| this.statements_with_tail(depth));
        self.dialect.block(statements)
    }

    fn statements_with_tail(&mut self, depth: u32) -> Vec<String> {
        let mut statements = self.statements(depth);
        if self.rng.u8(..5) == 0 {
            statements.push(self.call("act"));
        }
        statements
    }

    pub fn statements(&mut self, depth: u32) -> Vec<String> {
        let length = self.rng.u32(1..=depth + 2);
        let mut statements: Vec<String> = (0..length).flat_map(|_| self.statement(depth)).collect();
        if self.rng.u8(..6) == 0 {
            let item = self.item();
            statements.insert(self.rng.usize(..=statements.len()), item);
        }
        if self.rng.u8(..4) == 0 {
            // The coin keeps a cycle of jumps or `continue`s from spinning.
            let departure = if self.rng.u8(..3) == 0 { self.transition() } else { self.departure() };
            statements.push(format!("if {} {}", self.dialect.coin(), self.dialect.block([departure])));
            statements.extend(self.rng.bool().then(|| self.mark()));
        }
        statements
    }

    /// Hides an item of the same name that every script can see.
    fn item(&mut self) -> String {
        let name = self.name();
        match self.rng.u8(..3) {
            0 => format!("const STEP: u32 = {name};"),
            1 => format!("fn scaled(a: impl Into<u32>) -> u32 {{ let b = a.into(); return b + {name}; }}"),
            _ => format!("macro_rules! bump {{ ($a:expr) => {{ $a + {name} }} }}"),
        }
    }

    /// One statement, or a few that belong together.
    fn statement(&mut self, depth: u32) -> Vec<String> {
        match self.rng.u8(..if depth == 0 { 13 } else { 25 }) {
            0..4 if self.may_wait => vec![self.wait() + ";", self.mark()],
            0 | 4 => vec![self.report()],
            1 | 5 => vec![self.call("act") + ";", self.mark()],
            2 | 3 | 6..9 => self.binding(depth),
            9 => self.let_else(),
            10 => self.loan(),
            11 => self.named_closure(),
            12 => vec![self.report(), self.report()],
            13..16 => vec![self.branches(depth - 1)],
            16 | 17 => vec![self.arms(depth - 1)],
            18 => vec![self.block(depth - 1)],
            19 => vec![self.offered_loan(depth - 1)],
            _ => vec![self.any_loop(depth - 1), self.mark()],
        }
    }

    fn wait(&mut self) -> String {
        self.retire_locals();
        match self.rng.u8(..7) {
            6 => self.dialect.called(&mut self.rng, None),
            0 => self.dialect.until(&format!("{}.probe.ask(\"{}\")", self.dialect.this(), self.name())),
            1 => self.dialect.until(&self.call("flag")),
            _ => self.dialect.sleep(&format!("{:?}", f32::from(self.rng.u8(..10)) / 8.0)),
        }
    }

    fn report(&mut self) -> String {
        match self.scope.choose(&mut self.rng, |_| true) {
            Some(local) => self.dialect.log_local(local),
            None if self.scope.has("dt") => self.dialect.log("STEP"),
            None => self.dialect.log(format!("{}.0 + {} / 10.0", self.name(), self.dialect.dt())),
        }
    }

    /// The statement between the `let` and the use shows whether a plain value was taken for a borrow.
    fn binding(&mut self, depth: u32) -> Vec<String> {
        let (written_type, value, kind) = match self.rng.u8(..8) {
            0 => ("", self.call("option"), Kind::Other),
            1 => ("", format!("{}.map({})", self.call("option"), self.closure()), Kind::Other),
            2 => ("", self.call("word"), Kind::Other),
            3 => (": u32", self.number(depth), Kind::Number),
            _ => ("", self.number(depth + 1), Kind::Number),
        };
        let local = self.bind(kind);
        vec![format!("let {local}{written_type} = {value};"), self.mark(), self.dialect.log_local(local)]
    }

    fn let_else(&mut self) -> Vec<String> {
        let value = self.call("option");
        let mut otherwise = Vec::from_iter(self.rng.bool().then(|| self.mark()));
        otherwise.push(self.departure());
        let local = self.bind(Kind::Number);
        vec![format!("let Some({local}) = {value} else {};", self.dialect.block(otherwise)), self.report()]
    }

    /// Nothing stops the code before the last use of a real borrow, so the uses are one piece for the future.
    fn loan(&mut self) -> Vec<String> {
        let lender = self.call("lend");
        let (local, uses) = self.uses_of_loan();
        let inside = format!("let {local} = {lender};");
        let outside = format!("let {local}: &mut Probe = {};", lender.replace("lend", "count"));
        let loan = if self.rng.bool() { self.dialect.either(outside, inside) } else { inside };
        vec![format!("{loan} {uses}"), self.mark(), self.mark()]
    }

    fn offered_loan(&mut self, depth: u32) -> String {
        let lender = self.call("offer");
        self.scoped(|this| {
            let (local, uses) = this.uses_of_loan();
            let rest = this.statements(depth);
            format!("if let Some({local}) = {lender} {{ {uses}\n{}}}", this.dialect.sequence(rest))
        })
    }

    fn uses_of_loan(&mut self) -> (&'static str, String) {
        // `probe` is also the name of a field, and a use of the field is no use of the local.
        let local = if self.rng.bool() { "probe" } else { self.local_name() };
        self.scope.declare(local, Kind::Other);
        self.scope.retire(local);
        let name = self.name();
        let last = match self.rng.u8(..3) {
            0 => String::new(),
            1 => format!("if {local}.coin() {{ {local}.log(\"heads\"); }} {local}.log(\"last\");"),
            _ => format!("let _ = format!(\"{{{local}:p}}\");"),
        };
        (local, format!("{local}.log({name}); {last}"))
    }

    fn named_closure(&mut self) -> Vec<String> {
        let closure = self.closure();
        let local = self.bind(Kind::Number);
        vec![format!("let mut run = {closure};"), format!("let {local} = run(2);"), self.dialect.log_local(local)]
    }

    fn branches(&mut self, depth: u32) -> String {
        let first = self.scoped(|this| format!("if {} {}", this.head(depth), this.block(depth)));
        match self.rng.u8(..4) {
            0 => format!("{first} else {}", self.block(depth)),
            1 => format!("{first} else {}", self.dialect.branch(&self.branches(depth))),
            _ => first,
        }
    }

    fn arms(&mut self, depth: u32) -> String {
        let (dialect, scrutinee) = (self.dialect, self.number(depth));
        let guarded = self.scoped(|this| {
            let (local, guard) = (this.bind(Kind::Number), this.condition(depth));
            format!("{local} @ (1 | 2) if {} => {}", dialect.branch(&guard), this.block(depth))
        });
        let second_guard = dialect.branch(&self.condition(0));
        let bare = dialect.branch(&if self.may_wait && self.rng.bool() { self.wait() } else { self.call("act") });
        format!(
            "match {scrutinee} {{\n{guarded}\n0..3 if {second_guard} => {bare},\n3 => {{}}\n_ => {}\n}}",
            self.block(depth)
        )
    }

    fn any_loop(&mut self, depth: u32) -> String {
        let name = self.name();
        let written = self.scoped(|this| match this.rng.u8(..4) {
            0 => this.without_waits(|this| this.counted_loop(name, depth)),
            1 => this.without_waits(|this| this.open_loop(name, depth)),
            _ => this.open_loop(name, depth),
        });
        format!("'l{name}: {written}")
    }

    fn counted_loop(&mut self, name: u32, depth: u32) -> String {
        let end = self.number(depth);
        format!("for {} in 0..{end} % 3 {}", self.bind(Kind::Number), self.loop_body(name, None, depth))
    }

    fn open_loop(&mut self, name: u32, depth: u32) -> String {
        if self.may_wait {
            // The second round may come after a wait.
            self.retire_locals();
        }
        let coin = self.dialect.coin();
        if self.rng.u8(..3) == 0 {
            return format!("loop {}", self.loop_body(name, Some(format!("if !{coin} {{ break }}")), depth));
        }
        let head = self.without_loops(|this| this.head(depth));
        format!("while {} {}", self.dialect.round(&format!("{head} && {coin}")), self.loop_body(name, None, depth))
    }

    fn loop_body(&mut self, name: u32, first: Option<String>, depth: u32) -> String {
        self.loops.push(name);
        let statements = self.statements_with_tail(depth);
        self.loops.pop();
        self.dialect.block(first.into_iter().chain(statements))
    }

    fn transition(&mut self) -> String {
        let label = self.rng.usize(..LABELS.len());
        let (written, entry) = match self.rng.u8(..5) {
            4 => (format!("self.{}.peek()", self.field), 0),
            0 => (format!("self.replay({label})"), label),
            1 => (format!("self.goto(at!(Playing, {}))", LABELS[label]), label),
            2 => (format!("restart!({})", LABELS[label]), label),
            _ => (format!("self.{} = State::new(Playing)", self.field), 0),
        };
        let end = if self.rng.bool() { ";" } else { "" };
        self.dialect.either(written, format!("stage.leave({entry})")) + end
    }

    /// An expression that never gives a value.
    fn departure(&mut self) -> String {
        let label = self.rng.usize(..LABELS.len());
        let word = if self.rng.bool() { "break" } else { "continue" };
        match (self.rng.u8(..10), self.rng.choice(&self.loops)) {
            (0..3, Some(_)) => word.into(),
            (3..7, Some(name)) => format!("{word} 'l{name}"),
            (7, _) => self.dialect.either("return", "return End::Finished").into(),
            _ => self.dialect.either(format!("jump!({})", LABELS[label]), format!("return End::Jump({label})")),
        }
    }
}
