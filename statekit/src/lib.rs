//! UnrealScript's states for Rust games.
//!
//! A struct declares states, states extend states, classes extend classes, and the most-derived version of each
//! function is chosen at compile time. A call is one `match`; nothing allocates, and nothing is `unsafe`.
//!
//! ```
//! use statekit::{State, Stateful};
//!
//! #[derive(Stateful, Default)]
//! pub struct Door {
//!     #[state]
//!     state: State<Self>,
//!     creaks: u32,
//! }
//!
//! #[statekit::states]
//! mod door {
//!     use super::*;
//!
//!     impl Door {
//!         pub fn interact(&mut self, _crowbar: bool) {}
//!     }
//!
//!     #[state(initial)]
//!     impl Closed for Door {
//!         fn interact(&mut self, crowbar: bool) {
//!             if crowbar {
//!                 self.goto(Opened);
//!             }
//!         }
//!     }
//!
//!     #[state]
//!     impl Opened for Door {
//!         fn enter(&mut self) {
//!             self.creaks += 1;
//!         }
//!     }
//! }
//!
//! fn main() {
//!     let mut door = Door::default();
//!     door.interact(true);
//!     assert_eq!((door.state.name(), door.creaks), ("Opened", 1));
//! }
//! ```
//!
//! Start at [`states`], which declares a class, and [`State`], the field that holds an object's state.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | `Serialize` and `Deserialize` for ids and [`State`]; needs no allocator |
//! | `save` | the `save` module: saved games and designer tables; needs `std` |
//! | `tracing` | one `tracing` event for each transition; needs an allocator |
#![no_std]

#[cfg(feature = "save")]
extern crate std;

mod abilities;
mod catalog;
mod class;
pub mod describe;
mod guard;
mod id;
mod inherit;
mod layout;
mod probe;
#[cfg(feature = "save")]
pub mod save;
mod saved_fields;
mod script;
#[cfg(feature = "serde")]
mod serial;
mod state;
mod target;
mod time;
mod trace;
mod transition;

pub use class::{Id, Stateful};
pub use id::{StateId, StateType, UnknownState};
pub use state::State;
pub use statekit_macros::{Stateful, state, states};
pub use target::{StateData, Target};

/// Tells the optimizer that the path is seldom taken, as `hint::cold_path` does in Rust 1.95.
#[cold]
#[inline]
fn rarely() {}

/// What generated code calls. It changes from release to release, together with the macros.
#[doc(hidden)]
pub mod __private {
    pub use crate::abilities::*;
    pub use crate::catalog::{Catalog, NONE};
    pub use crate::class::{Identified, NoDerive, StateField, as_id};
    pub use crate::describe::raw::*;
    pub use crate::guard::Trail;
    pub use crate::id::Includes;
    pub use crate::inherit::{Never, Table, Virtual, block, no_empty_version, site};
    pub use crate::layout::{DebugData, Holds, Inbox, Initial, Layout, list_datum, unwrap_datum};
    pub use crate::probe::{Empty, NoDefault, Probe, Same};
    pub use crate::saved_fields::{FieldVisitor, SavedFields, SavedValue};
    pub use crate::script::{Label, Run, restart, run_code};
    #[cfg(feature = "serde")]
    pub use crate::serial::{LoadData, SaveData, load_id};
    pub use crate::state::{stays, stays_from};
    pub use crate::target::{At, Fixed};
    pub use crate::time::{advance, expires};
    pub use crate::trace::Cause;
    pub use crate::transition::{Hooks, goto, start};
    pub use crate::{__closed_class as closed_class, __if_serde as if_serde};
    #[cfg(feature = "serde")]
    pub use serde;
    pub use statekit_macros::{Configure, subclass};
}

// The runtime's feature decides, not one on the macro crate, which Cargo may share between differing builds.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ({ $($on:tt)* } else { $($off:tt)* }) => { $($on)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ({ $($on:tt)* } else { $($off:tt)* }) => { $($off)* };
}

// Stands where an open class has the macro that hands over its shape, so that extending it is a clear error.
#[doc(hidden)]
#[macro_export]
macro_rules! __closed_class {
    ([$($resume:tt)*] $($subclass:tt)*) => { $($resume)*! { "closed" $($subclass)* } };
}
