//! Turns tokens into a [`Module`]. It knows no rules of classes. Signatures are syn's, and bodies stay tokens.

mod attributes;
mod config;
mod function;
mod generics;
mod heads;
mod imports;
mod items;
mod module;
mod options;
mod own_macros;
mod part;
mod qualify;
mod rename;
mod slips;
mod tree;
mod types;

pub use attributes::{Attributes, is_lint, is_named, relaxed};
pub use config::Config;
pub use generics::{Generics, Param, apply, declare};
pub use heads::{is_import, widen, widen_type, widened, widened_members};
pub use imports::Imports;
pub use module::module;
pub use options::{class_options, part_options};
pub use own_macros::OwnMacro;
pub use part::{Owner, Part, owners, without_bodies};
pub use qualify::Qualifier;
pub use rename::{Renaming, with_unit_for};
pub use tree::*;
pub use types::{ELIDED, Mentions, bare, last_segment, named_lifetimes, result_of, without_lifetimes, without_paths};
