//! What stops one trial.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::prelude::rust_2024::*;
use std::thread_local;

use serde::de::Error;

use crate::save::table::suggest::suggest;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cause {
    Missing(&'static str),
    Duplicate(&'static str),
    UnknownField,
    UnknownVariant(&'static [&'static str]),
    Other,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub cause: Cause,
    pub reason: String,
}

thread_local! {
    /// serde makes errors with no context, so only the thread can collect them.
    static RAISED: RefCell<Vec<Fault>> = const { RefCell::new(Vec::new()) };
}

/// Also gives every fault that `read` raised, with those that it then dropped, as an untagged enum does.
pub fn with_raised<T>(read: impl FnOnce() -> T) -> (T, Vec<Fault>) {
    let outer = RAISED.take();
    (read(), RAISED.replace(outer))
}

fn raise(cause: Cause, reason: impl Display) -> Fault {
    let fault = Fault { cause, reason: reason.to_string() };
    RAISED.with_borrow_mut(|raised| raised.push(fault.clone()));
    fault
}

/// `advice` says what was likely meant.
pub fn unknown_field(field: &str, advice: &str) -> String {
    match field {
        "<<" => "unknown field `<<`; a table does not follow YAML's merge key, so write those fields out".into(),
        _ => std::format!("unknown field `{field}`; {advice}"),
    }
}

impl Error for Fault {
    fn custom<T: Display>(reason: T) -> Self {
        raise(Cause::Other, reason)
    }

    fn missing_field(field: &'static str) -> Self {
        raise(Cause::Missing(field), format_args!("missing field `{field}`"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        raise(Cause::Duplicate(field), format_args!("duplicate field `{field}`"))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        raise(Cause::UnknownField, unknown_field(field, &suggest(field, known)))
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        raise(Cause::UnknownVariant(known), format_args!("unknown variant `{variant}`; {}", suggest(variant, known)))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Fault {}
