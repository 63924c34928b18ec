//! The constant data in which the macro describes a class.
//!
//! Lists of names are single strings with a space between names, which the compiler takes in far faster than arrays.

use super::catalog::Catalog;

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
    /// `shallow`, `deep` or nothing.
    pub history: &'static str,
    /// The state blocks in lookup order. The global blocks follow them.
    pub order: &'static [u16],
}

#[derive(Debug)]
pub struct RawBlock {
    pub class: u16,
    /// A key, or `NONE` for a global block.
    pub state: u16,
    /// The functions, conditions and hooks that it has a version of.
    pub functions: &'static str,
    pub labels: &'static str,
    pub latents: &'static str,
    pub ignores: &'static str,
    /// The transitions that can be seen in its handlers, each as `handler:State:way`. The way is `push`, `replace`,
    /// `pop` or nothing, and a pop has no state.
    pub gotos: &'static str,
    /// Its conditions in source order, in the same form. One that picks its target has no state either.
    pub conditions: &'static str,
    /// The seconds as written, the target's key or `NONE`, and the way.
    pub after: Option<(&'static str, u16, &'static str)>,
    /// The blocks, global ones included, that its `super` calls consult.
    pub above: &'static [u16],
}
