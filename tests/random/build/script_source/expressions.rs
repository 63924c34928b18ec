//! Random expressions. Any part of one may make a transition, and most parts show in the trace.

use super::writer::{Kind, Writer};

impl Writer {
    /// An expression of type `u32`.
    pub fn number(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 9 } else { 16 }) {
            0 | 1 => self.call("number"),
            2 => self.call("probe.note"),
            3 | 4 => self.plain_number(),
            5 => format!("({}.len() as u32)", self.call("word")),
            6 => format!("{}.map({}).unwrap_or(0)", self.call("option"), self.closure()),
            7 => format!("apply(&mut {})", self.closure()),
            8 => format!("bump!({})", self.plain_number()),
            9..12 => format!("({} + {}) % 5", self.number(depth - 1), self.number(depth - 1)),
            12 => format!("scaled({})", self.number(depth - 1)),
            13 => format!("({})", self.value_block(depth - 1)),
            14 => {
                let then = self.scoped(|this| format!("{} {}", this.head(depth - 1), this.value_block(depth - 1)));
                format!("(if {then} else {})", self.value_block(depth - 1))
            }
            _ => self.value_match(depth - 1),
        }
    }

    fn plain_number(&mut self) -> String {
        self.scope.choose(&mut self.rng, |kind| kind == Kind::Number).unwrap_or("STEP").into()
    }

    fn value_block(&mut self, depth: u32) -> String {
        let parts = self.scoped(|this| {
            let mut parts = this.without_waits(|this| this.statements(depth));
            parts.push(this.number(depth));
            parts
        });
        self.dialect.block(parts)
    }

    fn value_match(&mut self, depth: u32) -> String {
        let dialect = self.dialect;
        let (scrutinee, first) = (self.number(depth), dialect.branch(&self.number(depth)));
        let second = self.scoped(|this| {
            let (local, guard) = (this.bind(Kind::Number), this.condition(depth));
            format!("{local} if {} => {}", dialect.branch(&guard), dialect.branch(&this.number(depth)))
        });
        format!("(match {scrutinee} {{ 0 => {first}, {second}, _ => {} }})", dialect.branch(&self.number(0)))
    }

    /// From `u32` to `u32`. It runs to its end, whatever it does to the state.
    pub fn closure(&mut self) -> String {
        self.scoped(|this| {
            let parameter = this.bind(Kind::Number);
            let value = format!("{parameter} + {}", this.plain_number());
            match this.rng.u8(..3) {
                0 => format!("|{parameter}: u32| {value}"),
                1 => format!("|{parameter}: u32| {{ {}; {} {value} }}", this.call("act"), this.mark()),
                _ => format!(
                    "|{parameter}: u32| -> u32 {{ if {} {{ return 1 }} {} {value} }}",
                    this.call("flag"),
                    this.mark()
                ),
            }
        })
    }

    pub fn condition(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 4 } else { 7 }) {
            0 | 1 => self.dialect.coin(),
            2 => self.call("flag"),
            3 => format!("{} % 2 == 0", self.number(0)),
            4 => format!("{} > 1", self.number(depth)),
            5 => format!("{} && {}", self.condition(depth - 1), self.condition(depth - 1)),
            _ => format!("({} || {})", self.condition(depth - 1), self.condition(depth - 1)),
        }
    }

    /// What follows `if` or `while`. Its bindings stay in the scope.
    pub fn head(&mut self, depth: u32) -> String {
        match self.rng.u8(..6) {
            0..3 => self.condition(depth),
            3 => self.binding_test(),
            4 => format!("{} && {}", self.binding_test(), self.condition(depth)),
            _ => format!("{} && {} && {}", self.condition(0), self.binding_test(), self.binding_test()),
        }
    }

    fn binding_test(&mut self) -> String {
        if self.rng.bool() {
            let value = self.call("option");
            format!("let Some({}) = {value}", self.bind(Kind::Number))
        } else {
            let value = self.number(0);
            format!("let {} @ 1.. = {value}", self.bind(Kind::Number))
        }
    }
}
