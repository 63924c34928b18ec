//! The [`context`] attribute of statekit-bevy. Depend on that crate, not on this one.
//!
//! ```
//! use bevy::prelude::*;
//!
//! #[statekit_bevy::context]
//! struct Cx {
//!     entity: Entity,
//!     commands: Commands,
//!     #[own]
//!     at: &mut Transform,
//! }
//! # fn main() {}
//! ```

mod expand;
mod fields;
mod lifetimes;

use proc_macro::TokenStream;

/// Makes a struct of system parameters the context of a class.
///
/// A field of type `Entity` is the object's own entity, and `#[own] at: &mut Transform` one of its own components. That may
/// be `&T`, `&mut T` or an `Option` of either. Any other field is a system parameter, written as in a system's
/// signature. The struct gains one lifetime, so a class names it as `context = Cx<'_>`.
///
/// Bevy's own parameters need no lifetimes. Give any other a `'_` for each that it has: `Senses<'_, '_>`.
#[proc_macro_attribute]
pub fn context(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::context(options.into(), item.into()).into()
}
