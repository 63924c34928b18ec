//! `State`, the classes that have one, and the targets that it can move to.

pub mod abilities;
mod access;
pub mod class;
pub mod code;
pub mod destination;
#[allow(missing_docs, reason = "public only through `__private`")]
pub mod field;
pub mod history;
pub mod manner;
#[allow(missing_docs, reason = "public only through `__private`")]
pub mod saved;
pub mod switch;
pub mod target;
pub mod timers;
mod traits;
