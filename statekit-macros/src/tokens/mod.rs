//! Helpers for the code that stays tokens: the bodies of handlers, and the input of other macros.

mod carrier;
mod fragments;
mod make;
mod nesting;
mod place;
mod search;
mod text;
mod tree;

pub use carrier::{carrier, exported_name, route};
pub use fragments::{trees, without_fragments, without_fragments_outside_braces};
pub use make::{group, ident, local, number, script_loop, shown_at, starting_at};
pub use nesting::{Counts, measure};
pub use place::{file_and_line, is_inside, last_line};
pub use search::{find, mentions, replace};
pub use text::text;
pub use tree::{Tree, is_lone_colon, is_member, name_of, starts_with};
