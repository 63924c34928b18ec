//! What classes do when they run, by topic.

#[macro_use]
mod support;

mod allocation;
mod class_traits;
mod conditions;
mod contexts;
mod data;
mod deep_chain;
mod destinations;
mod drop_order;
pub mod events;
mod frame_size;
mod generics;
mod giving_up;
mod history;
mod hooks;
mod hosts;
mod ids;
mod inner_items;
mod label_borrows;
mod label_control_flow;
mod label_endings;
mod label_lookup;
mod label_names;
mod label_timing;
mod lasting_locals;
mod latent_functions;
mod left_out_parameters;
mod lookup;
mod many_versions;
mod nesting;
mod ordinary_rust;
mod panics;
mod priorities;
mod replaced_state;
pub mod script_costs;
mod script_macros;
mod signatures;
pub mod sizes;
mod subclass_scopes;
mod subclasses;
mod switches;
mod timer_functions;
mod timers;
mod waits;
