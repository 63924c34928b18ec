//! What is known at the place in a body that is being written, and the values that need no wait.

use fastrand::Rng;

use super::plan::{FUNCTIONS, Handler, Parameter, Plan, Type, Version};
use crate::dialect::Dialect;
use crate::scope::Scope;

/// Few, so that locals that last often hide each other.
const LOCALS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A `u32` with no written type, which a wait puts out of reach.
    Fleeting,
    Constant,
    Variable,
    Pause,
    List,
    /// It can be moved only in the loop that declares it.
    Token {
        loops: usize,
    },
    /// It lasts, and is only ever logged.
    Other,
}

pub struct Writer<'a> {
    pub dialect: Dialect,
    pub plan: &'a Plan,
    pub version: Version,
    pub rng: Rng,
    pub scope: Scope<Kind>,
    /// The names of the loops around the statement being written.
    pub loops: Vec<u32>,
    names: u32,
}

impl<'a> Writer<'a> {
    pub fn new(dialect: Dialect, plan: &'a Plan, version: Version, seed: u64) -> Self {
        let mut scope = Scope::new();
        if let Handler::Latent(function) = version.handler {
            for parameter in FUNCTIONS[function].parameters {
                let kind = match parameter {
                    Parameter::Number => Kind::Constant,
                    Parameter::Pause => Kind::Pause,
                    Parameter::Token => Kind::Token { loops: 0 },
                };
                scope.declare(parameter.name(), kind);
            }
        }
        let mut rng = Rng::with_seed(seed);
        // Each version counts from its own thousand, so that the trace shows which one ran.
        let names = 1000 * rng.u32(..1000);
        Self { dialect, plan, version, rng, scope, loops: Vec::new(), names }
    }

    pub fn result(&self) -> Type {
        match self.version.handler {
            Handler::Label(_) => Type::Unit,
            Handler::Latent(function) => FUNCTIONS[function].result,
        }
    }

    pub fn name(&mut self) -> u32 {
        self.names += 1;
        self.names
    }

    pub fn bind(&mut self, kind: Kind) -> &'static str {
        let local = LOCALS[self.rng.usize(..LOCALS.len())];
        self.scope.declare(local, kind);
        local
    }

    pub fn local(&mut self, fits: impl Fn(Kind) -> bool) -> Option<&'static str> {
        self.scope.choose(&mut self.rng, fits)
    }

    pub fn retire_fleeting(&mut self) {
        self.scope.retire_all(|kind| kind == Kind::Fleeting);
    }

    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scope.open();
        let written = write(self);
        self.scope.close(mark);
        written
    }

    /// Calls one of the class's functions that do not wait, each of which may make a transition.
    pub fn call(&mut self, function: &str) -> String {
        format!("{}.{function}({}{})", self.dialect.this(), self.name(), self.dialect.either(", cx", ""))
    }

    /// A `u32` that makes no transition, and so can be an argument of a call on `self`.
    pub fn quiet_number(&mut self) -> String {
        match self.local(|kind| matches!(kind, Kind::Fleeting | Kind::Constant | Kind::Variable)) {
            Some(local) if self.rng.u8(..3) > 0 => local.into(),
            _ => format!("{}.probe.roll(5)", self.dialect.this()),
        }
    }

    pub fn number(&mut self) -> String {
        if self.rng.u8(..4) == 0 { self.call("number") } else { self.quiet_number() }
    }

    pub fn seconds(&mut self) -> String {
        if self.rng.u8(..4) == 0 {
            return format!("{}.probe.roll(8) as f32 / 8.0", self.dialect.this());
        }
        let written = format!("{:?}", f32::from(self.rng.u8(..8)) / 8.0);
        self.local(|kind| kind == Kind::Pause).filter(|_| self.rng.u8(..4) > 0).map_or(written, String::from)
    }

    pub fn token(&mut self) -> String {
        let here = Kind::Token { loops: self.loops.len() };
        match self.local(|kind| kind == here) {
            Some(local) if self.rng.bool() => {
                self.scope.retire(local);
                local.into()
            }
            _ => format!("Token::from({})", self.name()),
        }
    }

    pub fn value(&mut self, wanted: Type) -> String {
        match wanted {
            Type::Unit => self.call("act"),
            Type::Bool => format!("{} % 2 == 0", self.number()),
            Type::Number => self.number(),
            Type::MaybeBool => format!("[None, Some(false), Some(true)][{} as usize % 3]", self.number()),
            Type::MaybeNumber => format!("u32::checked_sub({}, 1)", self.number()),
        }
    }
}
