//! What a class is made of: its states, blocks and transitions, and diagrams of them.
//!
//! Start at [`Class::of`]. The description is constant data, which a program that never asks for it does not contain.
//! Nothing here allocates.
//!
//! ```
//! use statekit::describe::Class;
//! use statekit::{State, Stateful};
//!
//! #[derive(Stateful)]
//! struct Door {
//!     #[state]
//!     state: State<Self>,
//! }
//!
//! #[statekit::states]
//! mod door {
//!     use super::*;
//!
//!     #[state(initial)]
//!     impl Closed for Door {
//!         pub fn push(&mut self) {
//!             self.goto(Opened);
//!         }
//!     }
//!
//!     #[state(extends = Closed)]
//!     impl Ajar for Door {}
//!
//!     #[state(after(5.0, Closed))]
//!     impl Opened for Door {}
//! }
//!
//! fn main() {
//!     let class = Class::of::<Door>();
//!     let runs = class.state("Ajar").unwrap().versions("push").next().unwrap();
//!     assert_eq!(runs.to_string(), "Door.Closed");
//!     println!("{}", class.mermaid());
//! }
//! ```

// Each file adds to `Class` the methods that give its own type, so that imports go one way.
// Every function in here is `#[inline]`, so that only a program that calls it spends build time on its code.
pub(crate) mod additions;
mod block;
mod class;
mod diagram;
mod graphviz;
mod mermaid;
pub(crate) mod raw;
mod reach;
mod state;
mod table;
mod trial;
#[cfg(feature = "inspector")]
#[allow(missing_docs, reason = "public only through `__private`")]
pub(crate) mod ways_out;

pub use block::{Block, Transition, Trigger};
pub use class::Class;
pub use raw::Described;
pub use state::StateInfo;

pub use crate::meta::way::Way;
