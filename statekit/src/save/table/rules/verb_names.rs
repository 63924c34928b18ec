//! The names of verbs for tracing. A transition may have to wait until its table is gone, and its cause is `Copy`.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::sync::{Mutex, PoisonError};

use crate::meta::cause::Cause;

/// Each name is kept once for the life of the program, however often tables are loaded.
static NAMES: Mutex<BTreeMap<&str, &&str>> = Mutex::new(BTreeMap::new());

pub fn cause_of(verb: &str) -> Cause {
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    Cause::Rule(names.get(verb).copied().unwrap_or_else(|| {
        let name: &'static str = String::from(verb).leak();
        names.entry(name).or_insert(Box::leak(Box::new(name)))
    }))
}
