//! What classes do when they run, by topic.

#[macro_use]
mod support;

mod allocation;
mod class_traits;
mod conditions;
mod contexts;
mod data;
mod deep_chain;
mod generics;
mod history;
mod hooks;
mod ids;
mod inner_items;
mod label_borrows;
mod label_control_flow;
mod label_lookup;
mod label_timing;
mod lookup;
mod many_versions;
mod panics;
mod priorities;
mod signatures;
pub mod sizes;
mod subclass_scopes;
mod subclasses;
mod timers;
