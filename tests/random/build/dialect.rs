//! The two spellings of a script. A writer draws the same numbers for both.

use fastrand::Rng;

use crate::lines;

pub const LABELS: [&str; 3] = ["begin", "second", "third"];

const EVENTS: [&str; 2] = ["bell", "gong"];

/// What every class has in its global block. `ring` calls an event by its number.
pub const EVENT_FUNCTIONS: &str = "\
#[event] pub fn bell(&mut self) { self.probe.log(\"event 0\") }
#[event] pub fn gong(&mut self) { self.probe.log(\"event 1\") }
pub fn ring(&mut self, event: usize) { if event == 0 { self.bell() } else { self.gong() } }";

#[derive(Clone, Copy)]
pub enum Dialect {
    Label,
    Future,
}

impl Dialect {
    pub fn either<T>(self, label: T, future: T) -> T {
        match self {
            Self::Label => label,
            Self::Future => future,
        }
    }

    /// What has the probe and the class's functions.
    pub fn this(self) -> &'static str {
        self.either("self", "stage")
    }

    pub fn dt(self) -> &'static str {
        self.either("dt", "stage.dt.get()")
    }

    pub fn log(self, line: impl std::fmt::Display) -> String {
        format!("{}.probe.log({line});", self.this())
    }

    /// Logs a local by its name in a format string.
    pub fn log_local(self, local: &str) -> String {
        self.log(format!("format!(\"{local} = {{{local}:?}}\")"))
    }

    pub fn coin(self) -> String {
        format!("{}.probe.coin()", self.this())
    }

    pub fn sleep(self, seconds: &str) -> String {
        format!("{}({seconds}).await", self.either("sleep", "stage.sleep"))
    }

    pub fn until(self, condition: &str) -> String {
        format!("{}{condition}).await", self.either("until(", "stage.until(|| "))
    }

    /// A wait for a random event, with a limit if there are seconds.
    pub fn called(self, rng: &mut Rng, seconds: Option<&str>) -> String {
        let event = rng.usize(..EVENTS.len());
        let limit = seconds.map(|seconds| format!(".within({seconds})")).unwrap_or_default();
        let future = match seconds {
            Some(seconds) => format!("stage.called_within({event}, {seconds}).await"),
            None => format!("stage.called({event}).await"),
        };
        self.either(format!("called!({}){limit}.await", EVENTS[event]), future)
    }

    pub fn ring(self, rng: &mut Rng) -> String {
        format!("{}.ring({});", self.this(), rng.usize(..EVENTS.len()))
    }

    /// Code that does not start after a transition. A future has to ask, where a label must stop by itself.
    pub fn unless_ended(self, code: &str) -> String {
        format!("{}{code}", self.either("", "if stage.has_ended() { return Default::default() } "))
    }

    /// A guard, the value of an arm, or the `if` after an `else`, which does not start after a transition.
    pub fn branch(self, expression: &str) -> String {
        self.either(expression.into(), format!("{{ {} }}", self.unless_ended(expression)))
    }

    /// The head of a `while`, which is not tried again after a transition.
    pub fn round(self, head: &str) -> String {
        self.either(head.into(), format!("({}) && {head}", self.branch("true")))
    }

    /// Statements, and perhaps a tail, none of which starts after a transition.
    pub fn sequence(self, statements: impl IntoIterator<Item = String>) -> String {
        lines(statements.into_iter().map(|statement| self.unless_ended(&statement)))
    }

    pub fn block(self, statements: impl IntoIterator<Item = String>) -> String {
        format!("{{\n{}}}", self.sequence(statements))
    }
}
