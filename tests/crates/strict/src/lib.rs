//! Classes in a crate with strict lints. It passes by building, under rustc, Clippy and rustdoc.
//!
//! A doc test can declare a class, and can extend one from the crate that it documents:
//!
//! ```
//! #![deny(warnings)]
//! use statekit::{State, Stateful};
//! use statekit_test_strict::open::{Bird, bird};
//!
//! #[derive(Stateful, Default)]
//! struct Cage<K: cage::CageKind = ()> {
//!     #[state]
//!     state: State<Self>,
//!     kind: K,
//! }
//!
//! #[statekit::states(open)]
//! mod cage {
//!     #[state(initial)]
//!     impl<K> Shut for super::Cage<K> {}
//! }
//!
//! #[derive(Default, Debug)]
//! struct Crow;
//!
//! #[statekit::states(extends = bird)]
//! mod crow {
//!     use super::*;
//!
//!     #[state]
//!     impl Perched for Bird<Crow> {
//!         fn song(&self) -> String {
//!             "caw".into()
//!         }
//!     }
//! }
//!
//! fn main() {
//!     assert_eq!(<Cage>::default().state.name(), "Shut");
//!     assert_eq!(Bird::<Crow>::default().song(), "caw");
//! }
//! ```
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, missing_debug_implementations, rust_2018_idioms, unused_qualifications)]
#![deny(clippy::pedantic)]

pub mod closed;
pub mod many_versions;
pub mod open;
pub mod parts;
mod private;

pub use private::flick;
