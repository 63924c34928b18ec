//! Turns tokens into a [`Module`]. It knows no rules of classes. Signatures are syn's, and bodies stay tokens.

mod attributes;
mod config;
mod function;
mod generics;
mod items;
mod module;
mod options;
mod own_macros;
mod rename;
mod slips;
mod tree;
mod types;

pub use attributes::{Attributes, is_lint, is_named, relaxed};
pub use config::Config;
pub use generics::{Generics, Param, apply, declare};
pub use module::module;
pub use options::class_options;
pub use own_macros::OwnMacro;
pub use rename::{Renaming, with_unit_for};
pub use tree::*;
pub use types::{ELIDED, Mentions, bare, last_segment, named_lifetimes, result_of, without_lifetimes, without_paths};
