//! The constant data in which the macro describes a class.
//!
//! Lists of names are single strings with a space between names, which the compiler takes in far faster than arrays.

use super::catalog::Catalog;
use super::way::Way;

#[derive(Debug)]
pub struct RawClass {
    pub catalog: &'static Catalog,
    /// From the root class down to this one.
    pub classes: &'static [&'static str],
    /// The key of the initial state.
    pub initial: u16,
    /// By key.
    pub states: &'static [RawState],
    pub blocks: &'static [RawBlock],
    /// The global blocks in lookup order.
    pub globals: &'static [u16],
    pub has_stack: bool,
    /// Whether some target is known only at run time.
    pub computes_targets: bool,
    pub timers: &'static str,
    pub switchable: &'static str,
}

#[derive(Debug)]
pub struct RawState {
    /// The class that declares it, as a place in `classes`.
    pub class: u16,
    /// The first paragraph of its docs, on one line.
    pub summary: &'static str,
    pub has_data: bool,
    pub is_uninterruptible: bool,
    pub is_region: bool,
    /// The key of a region's host, or `NONE`.
    pub host: u16,
    /// `Some` if it has a history, with whether that is deep.
    pub history: Option<bool>,
    /// The state blocks in lookup order. The global blocks follow them.
    pub order: &'static [u16],
}

#[derive(Debug)]
pub struct RawBlock {
    pub class: u16,
    pub part: Option<&'static str>,
    /// A key, or `NONE` for a global block.
    pub state: u16,
    /// The functions, conditions and hooks that it has a version of.
    pub functions: &'static str,
    pub labels: &'static str,
    pub latents: &'static str,
    pub ignores: &'static str,
    /// The transitions that can be seen in its handlers.
    pub gotos: &'static [RawEdge],
    /// In source order.
    pub conditions: &'static [RawEdge],
    pub after: Option<RawEdge>,
    /// The blocks, global ones included, that its `super` calls consult.
    pub above: &'static [u16],
}

/// The name of a handler, or the seconds of an `after` as they are written; the way; and the key of the target, which is
/// `NONE` for a pop and for a condition that picks one.
pub type RawEdge = (&'static str, Way, u16);
