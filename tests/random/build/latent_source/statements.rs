//! Random statements of labels and latent functions.

use super::plan::{Handler, Type};
use super::writer::{Kind, Writer};
use crate::dialect::LABELS;

/// Counters of other types than `u32`, some at the ends of their range.
const RANGES: [&str; 7] =
    ["1..=2", "-1i8..1", "254u8..=255", "3usize..3", "u64::MAX - 1..=u64::MAX", "i64::MIN..i64::MIN + 2", "-1i16..=0"];

impl Writer<'_> {
    pub fn body(&mut self) -> String {
        let depth = if matches!(self.version.handler, Handler::Label(_)) { 2 } else { 1 };
        let mut statements = vec![self.report_update()];
        if self.plan.is_crowded && depth == 2 {
            statements.extend((0..12).map(|_| self.guard()));
        }
        statements.extend(self.statements(depth));
        statements.extend(self.report_locals());
        statements.push(match self.version.handler {
            // Without the wait, a cycle of jumps would spin.
            Handler::Label(_) if self.rng.u8(..4) > 0 => {
                let sleep = self.dialect.sleep("0.125");
                format!("{sleep}; {}", self.dialect.unless_ended(&self.jump()))
            }
            _ => self.outcome(),
        });
        self.dialect.block(statements)
    }

    fn block(&mut self, depth: u32) -> String {
        self.block_after(None, depth)
    }

    fn block_after(&mut self, first: Option<String>, depth: u32) -> String {
        let statements = self.scoped(|this| this.statements(depth));
        self.dialect.block(first.into_iter().chain(statements))
    }

    fn statements(&mut self, depth: u32) -> Vec<String> {
        let length = self.rng.u32(1..=depth + 2);
        let mut statements: Vec<String> = (0..length).flat_map(|_| self.statement(depth)).collect();
        if self.rng.u8(..4) == 0 {
            let departure = self.departure();
            statements.push(format!("if {} {}", self.dialect.coin(), self.dialect.block([departure])));
        }
        statements
    }

    /// One statement, and what shows its effect.
    fn statement(&mut self, depth: u32) -> Vec<String> {
        let statement = match self.rng.u8(..if depth == 0 { 10 } else { 19 }) {
            0..3 => self.declaration(),
            3..6 => self.any_wait() + ";",
            6 | 7 => self.bound_wait(),
            8 => self.assigned_wait(),
            9 => self.change(),
            10 | 11 => self.branches(depth - 1),
            12 | 13 => self.arms(depth - 1),
            14 => self.block(depth - 1),
            _ => self.any_loop(depth - 1),
        };
        let growth = self.local(|kind| kind == Kind::List).map(|list| format!("{list}.push({});", self.number()));
        [statement].into_iter().chain(growth).chain(self.report_locals()).collect()
    }

    /// Shows that `dt` and the context are those of the present update.
    fn report_update(&mut self) -> String {
        let (dt, context) = (self.dialect.dt(), self.dialect.either("*cx", "context_for(stage.dt.get())"));
        self.dialect.log(format!("format!(\"{} at {{}} in {{}}\", {dt}, {context})", self.name()))
    }

    fn report_locals(&mut self) -> Vec<String> {
        match self.local(|_| true) {
            Some(local) if self.rng.u8(..4) > 0 => vec![self.dialect.log_local(local)],
            Some(local) => vec![self.report_update(), self.dialect.log_local(local)],
            None => vec![self.report_update()],
        }
    }

    fn guard(&mut self) -> String {
        let name = self.name();
        format!("let _guard{name}: Guard = Guard({name});")
    }

    fn declaration(&mut self) -> String {
        if self.rng.u8(..4) == 0 {
            return self.guard();
        }
        let (written_type, value, kind) = match self.rng.u8(..9) {
            0 => ("", self.number(), Kind::Fleeting),
            1 | 2 => (": u32", self.number(), Kind::Variable),
            3 => (": f32", format!("({} % 8) as f32 / 8.0", self.number()), Kind::Pause),
            4 | 5 => (": Vec<u32>", format!("vec![{}]", self.number()), Kind::List),
            _ => (": Token", self.token(), Kind::Token { loops: self.loops.len() }),
        };
        format!("let mut {}{written_type} = {value};", self.bind(kind))
    }

    fn change(&mut self) -> String {
        if self.rng.u8(..4) == 0 {
            self.dialect.ring(&mut self.rng)
        } else if let Some(variable) = self.local(|kind| kind == Kind::Variable) {
            format!("{variable} = ({variable} + {}) % 100;", self.number())
        } else if self.rng.bool() {
            format!("drop({});", self.token())
        } else {
            self.call("act") + ";"
        }
    }

    /// A wait on the right of a `let` or of an assignment to a field.
    fn bound_wait(&mut self) -> String {
        let wanted = [Type::Number, Type::Number, Type::MaybeNumber, Type::MaybeBool, Type::Bool][self.rng.usize(..5)];
        let (wait, wanted) = match self.wait_for(wanted) {
            Some(wait) => (wait, wanted),
            None => (self.wait_for_bool(), Type::Bool),
        };
        match (wanted, self.rng.u8(..3)) {
            (Type::Number, 0) => self.assignment_to_field(&wait),
            (Type::Number, 1) => format!("let {} = {wait};", self.bind(Kind::Fleeting)),
            (Type::Number, _) => format!("let mut {}: u32 = {wait};", self.bind(Kind::Variable)),
            (Type::MaybeNumber, 0 | 1) => {
                let otherwise = self.dialect.block([self.early_return()]);
                format!("let Some({}) = {wait} else {otherwise};", self.bind(Kind::Fleeting))
            }
            _ => format!("let {}: {} = {wait};", self.bind(Kind::Other), wanted.written()),
        }
    }

    fn assigned_wait(&mut self) -> String {
        let first = self.quiet_number();
        let variable = self.bind(Kind::Variable);
        let second = self.wait_for(Type::Number).unwrap_or_else(|| self.number());
        format!("let mut {variable}: u32 = {first}; {variable} = {second};")
    }

    /// A call that is ended by a transition gives no value, so the field keeps its old one.
    fn assignment_to_field(&self, wait: &str) -> String {
        self.dialect.either(
            format!("self.probe.log(self.total); self.total = {wait};"),
            format!(
                "stage.probe.log(stage.total.get()); let total = {wait}; {}",
                self.dialect.unless_ended("stage.total.set(total);")
            ),
        )
    }

    fn branches(&mut self, depth: u32) -> String {
        let head = if self.rng.u8(..3) == 0 { self.value(Type::Bool) } else { self.wait_for_bool() };
        let first = format!("if {head} {}", self.block(depth));
        match self.rng.u8(..4) {
            0 => format!("{first} else {}", self.block(depth)),
            1 => format!("{first} else {}", self.dialect.branch(&self.branches(depth))),
            _ => first,
        }
    }

    fn arms(&mut self, depth: u32) -> String {
        let (wanted, binds, binds_nothing) =
            if self.rng.bool() { (Type::MaybeNumber, "Some(b)", "None") } else { (Type::Number, "b @ 2..", "0") };
        let scrutinee = self.wait_for(wanted).unwrap_or_else(|| self.value(wanted));
        let bound = self.scoped(|this| {
            this.scope.declare("b", Kind::Fleeting);
            this.block_after(Some(this.dialect.log_local("b")), depth)
        });
        let guard = self.dialect.branch(&self.dialect.coin());
        let bare = self.dialect.branch(&self.wait_for_nothing());
        format!("match {scrutinee} {{\n{binds} => {bound}\n{binds_nothing} if {guard} => {bare},\n_ => {{}}\n}}")
    }

    fn any_loop(&mut self, depth: u32) -> String {
        let name = self.name();
        // The bounds are evaluated once, before the loop.
        let end = self.number();
        self.retire_fleeting();
        self.loops.push(name);
        let written = self.scoped(|this| {
            let limit = format!("if !{} {{ break }}", this.dialect.coin());
            let (head, first) = match this.rng.u8(..10) {
                0 => ("loop".into(), limit),
                1 | 2 => (format!("while {}", this.dialect.round(&this.wait_for_bool())), limit),
                3 => (format!("for _ in 0..{end} % 3"), this.report_update()),
                4 => this.counter(&format!("1..={end} % 3"), Kind::Constant),
                _ => this.counter(RANGES[name as usize % RANGES.len()], Kind::Other),
            };
            format!("'l{name}: {head} {}", this.block_after(Some(first), depth))
        });
        self.loops.pop();
        written
    }

    /// The head of a `for`, and a statement that shows its counter.
    fn counter(&mut self, range: &str, kind: Kind) -> (String, String) {
        let counter = self.bind(kind);
        (format!("for {counter} in {range}"), self.dialect.log_local(counter))
    }

    /// What the body gives, with or without a wait.
    fn outcome(&mut self) -> String {
        let wait = if self.rng.bool() { self.wait_for(self.result()) } else { None };
        wait.unwrap_or_else(|| self.value(self.result()))
    }

    fn early_return(&mut self) -> String {
        match self.version.handler {
            Handler::Label(_) => self.dialect.either("return", "return End::Finished").into(),
            Handler::Latent(_) => format!("return {}", self.outcome()),
        }
    }

    fn jump(&mut self) -> String {
        let label = self.rng.usize(..LABELS.len());
        self.dialect.either(format!("jump!({});", LABELS[label]), format!("return End::Jump(3 * state + {label});"))
    }

    fn transition(&mut self) -> String {
        let (state, label) = (self.rng.usize(..2), self.rng.usize(..LABELS.len()));
        let (written, entry) = if self.rng.bool() {
            (format!("restart!({});", LABELS[label]), format!("3 * state + {label}"))
        } else {
            let target = format!("at!({}, {})", ["Base", "Derived"][state], LABELS[label]);
            (format!("self.goto({target}, cx);"), (3 * state + label).to_string())
        };
        self.dialect.either(written, format!("stage.leave({entry});"))
    }

    fn departure(&mut self) -> String {
        let word = if self.rng.bool() { "break" } else { "continue" };
        match (self.rng.u8(..10), self.rng.choice(&self.loops), self.version.handler) {
            (0..2, Some(_), _) => word.into(),
            (2..5, Some(name), _) => format!("{word} 'l{name}"),
            (5 | 6, ..) => self.transition(),
            (7, ..) | (.., Handler::Latent(_)) => self.early_return(),
            (.., Handler::Label(_)) => self.jump(),
        }
    }
}
