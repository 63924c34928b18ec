//! What is known at the place in a script that is being written.

use fastrand::Rng;

use super::helpers::outside_names;
use crate::dialect::Dialect;
use crate::scope::Scope;

/// Few, so that they often hide each other and the label's parameter.
const LOCALS: [&str; 3] = ["a", "b", "dt"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Other,
}

pub struct Writer {
    pub dialect: Dialect,
    pub rng: Rng,
    /// The name of the field that holds the `State`.
    pub field: &'static str,
    pub scope: Scope<Kind>,
    /// The names of the loops that a `break` here can leave.
    pub loops: Vec<u32>,
    pub may_wait: bool,
    names: u32,
}

impl Writer {
    pub fn new(dialect: Dialect, seed: u64, field: &'static str) -> Self {
        let rng = Rng::with_seed(seed);
        Self { dialect, rng, field, scope: Scope::new(), loops: Vec::new(), may_wait: true, names: 0 }
    }

    /// A number that tells one place in the script from all others.
    pub fn name(&mut self) -> u32 {
        self.names += 1;
        self.names
    }

    pub fn local_name(&mut self) -> &'static str {
        LOCALS[self.rng.usize(..LOCALS.len())]
    }

    pub fn bind(&mut self, kind: Kind) -> &'static str {
        let local = self.local_name();
        self.scope.declare(local, kind);
        local
    }

    /// Calls one of the class's functions, each of which may make a transition, or a helper that does the same.
    pub fn call(&mut self, function: &str) -> String {
        let name = self.name();
        let inside = format!("{}.{function}({name})", self.dialect.this());
        match (self.rng.choice(outside_names(function)), self.rng.u8(..4)) {
            (Some(helper), 0) => self.dialect.either(format!("self.{helper}({name})"), inside),
            (Some(helper), 1) => self.dialect.either(format!("{helper}(self, {name})"), inside),
            _ => inside,
        }
    }

    pub fn mark(&mut self) -> String {
        self.dialect.log(self.name())
    }

    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scope.open();
        let written = write(self);
        self.scope.close(mark);
        written
    }

    pub fn without_waits<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let may_wait = std::mem::replace(&mut self.may_wait, false);
        let written = write(self);
        self.may_wait = may_wait;
        written
    }

    /// For the head of a `while`, where Rust allows no plain `break`.
    pub fn without_loops<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let loops = std::mem::take(&mut self.loops);
        let written = write(self);
        self.loops = loops;
        written
    }

    pub fn retire_locals(&mut self) {
        self.scope.retire_all(|_| true);
    }
}
