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
//! | `world` | the `world` module: objects that call each other; needs an allocator |
//! | `inspect` | the `live` module: a view of a running object, and why it stays in its state |
//! | `host` | the `host` module, for those who write an engine's plugin |
//! | `tracing` | one `tracing` event for each transition; needs an allocator |
#![no_std]
#![warn(missing_docs, unnameable_types)]

#[cfg(feature = "world")]
extern crate alloc;
#[cfg(feature = "save")]
extern crate std;

#[doc(hidden)]
pub mod __private;
pub mod bounds;
pub mod describe;
#[allow(missing_docs, reason = "public only through `__private`")]
mod engine;
#[cfg(feature = "host")]
pub mod host;
mod id;
#[cfg(feature = "inspect")]
pub mod live;
#[allow(missing_docs, reason = "public only through `__private`")]
mod machine;
#[allow(missing_docs, reason = "public only through `__private`")]
mod meta;
#[allow(missing_docs, reason = "public only through `__private`")]
mod object;
#[cfg(feature = "save")]
pub mod save;
#[cfg(feature = "serde")]
#[allow(missing_docs, reason = "public only through `__private`")]
mod serial;
mod state;
#[allow(missing_docs, reason = "public only through `__private`")]
mod storage;
#[allow(missing_docs, reason = "public only through `__private`")]
mod time;
#[cfg(feature = "world")]
pub mod world;

pub use id::{StateId, StateType, UnknownState};
pub use machine::Machine;
pub use state::class::{Id, State, Stateful};
pub use state::destination::Destination;
pub use state::manner::{Reenter, Stay, reenter, stay};
pub use state::named::{AtLabel, at_label};
pub use state::target::{At, StateData, Target};
pub use statekit_macros::{Stateful, part, state, states};
