//! `State`, the classes that have one, and the targets that it can move to.

pub mod abilities;
mod access;
pub mod class;
pub mod destination;
#[allow(missing_docs, reason = "public only through `__private`")]
pub mod field;
pub mod history;
mod lines;
pub mod manner;
pub mod named;
pub mod plan;
#[cfg(feature = "host")]
pub mod references;
pub mod regions;
#[allow(missing_docs, reason = "public only through `__private`")]
pub mod relay;
pub mod route;
#[allow(missing_docs, reason = "public only through `__private`")]
pub mod saved;
pub mod stack;
pub mod supplies;
mod switch;
pub mod target;
pub mod timers;
mod traits;
#[cfg(feature = "host")]
pub mod wrapper;
