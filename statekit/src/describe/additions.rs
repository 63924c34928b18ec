//! What a designer's table adds to the diagram of a class.

use core::fmt::{self, Display, Formatter};

use super::diagram::Node;
use crate::meta::catalog::NONE;

#[derive(Clone, Copy, Default)]
pub(crate) struct Additions<'a> {
    pub states: &'a [AddedState<'a>],
    pub arrows: &'a [AddedArrow<'a>],
}

pub(crate) struct AddedState<'a> {
    pub name: &'a str,
    /// The name of the state that it extends.
    pub base: &'a str,
    /// The key of the nearest compiled state above it.
    pub family: u16,
}

pub(crate) struct AddedArrow<'a> {
    pub from: Anchor,
    pub to: Anchor,
    pub label: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Anchor {
    /// A key, or `NONE` for all states.
    Compiled(u16),
    /// A place among the added states.
    Added(usize),
}

impl Display for Anchor {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Compiled(key) => Node(key).fmt(f),
            Self::Added(place) => write!(f, "a{place}"),
        }
    }
}

impl<'a> Additions<'a> {
    /// The states that are drawn in this family's box.
    #[inline]
    pub(super) fn inside(self, family: u16) -> impl Iterator<Item = (Anchor, &'a AddedState<'a>)> {
        (0..).map(Anchor::Added).zip(self.states).filter(move |(_, state)| state.family == family)
    }

    #[inline]
    pub(super) fn has_global_arrows(self) -> bool {
        self.arrows.iter().any(|arrow| arrow.from == Anchor::Compiled(NONE))
    }
}
