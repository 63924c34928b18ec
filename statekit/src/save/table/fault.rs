//! What stopped one reading of a state's value, and where.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::prelude::rust_2024::*;
use std::{format, ptr, thread_local};

use serde::de::Error;

use super::entries::Entry;
use super::suggest::suggest;
use super::value::Value;

/// One field or element of an entry, or the state's value as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site(*const Value);

impl Site {
    pub const WHOLE: Self = Self(ptr::null());

    pub fn of(value: &Value) -> Self {
        Self(value)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cause {
    Missing(&'static str),
    Duplicate(&'static str),
    /// A field that the type lacks. It has the site of its value, and the path of its struct.
    Unknown,
    /// No mistake of the designer's: a stand-in for an earlier one was refused.
    StandIn,
    /// No mistake yet: a value has a second reading, which the next try takes.
    Ambiguous,
    Other,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    Key(String),
    Index(usize),
}

#[derive(Debug, Clone)]
pub struct Fault(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    cause: Cause,
    reason: String,
    site: Site,
    /// From the site outward.
    path: Vec<Step>,
    /// The object and the name of the entry that has the fault.
    entry: Option<(Option<String>, String)>,
}

thread_local! {
    static RAISED: Cell<usize> = const { Cell::new(0) };
}

/// Also counts the faults that `read` raised and then dropped, as an untagged enum does. serde makes errors with no
/// context, so only the thread can keep the count.
pub fn count_raised<T>(read: impl FnOnce() -> T) -> (T, usize) {
    let before = RAISED.get();
    (read(), RAISED.get().wrapping_sub(before))
}

impl Fault {
    pub fn new(cause: Cause, reason: impl Display) -> Self {
        RAISED.set(RAISED.get().wrapping_add(1));
        Self(Box::new(Details { cause, reason: reason.to_string(), site: Site::WHOLE, path: Vec::new(), entry: None }))
    }

    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    pub fn site(&self) -> Site {
        self.0.site
    }

    /// Puts the fault at this site, unless it is at one further in.
    pub fn at(mut self, site: Site, entry: &Entry) -> Self {
        if self.0.entry.is_none() {
            self.0.site = site;
            self.0.entry = Some((entry.object.clone(), entry.name.clone()));
        }
        self
    }

    pub fn under(mut self, step: Step) -> Self {
        self.0.path.push(step);
        self
    }

    /// Whether patching `earlier` over may be what caused this one.
    pub fn may_follow_from(&self, earlier: &Self) -> bool {
        let inner = earlier.0.path.strip_suffix(&self.0.path[..]);
        match self.0.cause {
            Cause::StandIn => true,
            Cause::Missing(field) => inner.and_then(<[_]>::last) == Some(&Step::Key(field.into())),
            _ if self.site() == earlier.site() => true,
            Cause::Unknown | Cause::Duplicate(_) => false,
            _ => inner.is_some_and(|inner| !inner.is_empty()),
        }
    }

    /// Equal for one mistake in all the states and objects that inherit it.
    pub fn identity(&self, state: &'static str) -> (Site, String, String) {
        let place = self.0.entry.as_ref().map_or_else(|| state.into(), |entry| format!("{entry:?}"));
        (self.0.site, place, self.0.reason.clone())
    }

    pub fn describe(&self, object: Option<&str>, state: &str) -> String {
        let origin = match &self.0.entry {
            Some((None, name)) if object.is_some() => format!(" (from the class's `{name}`)"),
            Some((_, name)) if name != state => format!(" (from `{name}`)"),
            _ => String::new(),
        };
        let path = self.0.path.iter().rev().enumerate().map(|(place, step)| match step {
            Step::Key(key) if place == 0 => key.clone(),
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        });
        match path.collect::<String>() {
            path if path.is_empty() => format!("in the state `{state}`: {self}{origin}"),
            path => format!("in the field `{path}` of the state `{state}`{origin}: {self}"),
        }
    }
}

impl Error for Fault {
    fn custom<T: Display>(reason: T) -> Self {
        Self::new(Cause::Other, reason)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(Cause::Missing(field), format_args!("missing field `{field}`"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new(Cause::Duplicate(field), format_args!("duplicate field `{field}`"))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::new(Cause::Unknown, format_args!("unknown field `{field}`; {}", suggest(field, known)))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.reason)
    }
}

impl std::error::Error for Fault {}
