use core::fmt::{self, Debug};

use super::raw::{Described, RawClass};
use crate::storage::authored::Authored;
use crate::storage::layout::Layout;

/// The description of a class, with all that it inherits. See the [module](super) for an example.
#[derive(Clone, Copy)]
pub struct Class {
    pub(super) raw: &'static RawClass,
    is_authored: bool,
}

impl Class {
    /// Describes `C`, such as `Door` or `Monster<BugEyed>`.
    pub const fn of<C: Described>() -> Self {
        Self { raw: C::DESCRIPTION, is_authored: <C::__Layout as Layout>::Authored::USED }
    }

    /// The class's name. For `Monster<BugEyed>` it is `BugEyed`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.raw.catalog.class
    }

    /// The names of the classes that it extends, nearest first.
    #[inline]
    pub fn parents(self) -> impl Iterator<Item = &'static str> + Clone {
        self.raw.classes.iter().rev().skip(1).copied()
    }

    /// Whether it has `#[states(authored)]`, so that a table may add states.
    #[inline]
    pub fn is_authored(self) -> bool {
        self.is_authored
    }

    /// Its `#[timer]` functions, in the order in which they run.
    #[inline]
    pub fn timer_functions(self) -> impl Iterator<Item = &'static str> + Clone {
        self.raw.timers.split_ascii_whitespace()
    }

    /// Its `#[switchable]` functions.
    #[inline]
    pub fn switchable_functions(self) -> impl Iterator<Item = &'static str> + Clone {
        self.raw.switchable.split_ascii_whitespace()
    }

    #[cfg(feature = "save")]
    pub(crate) fn catalog(self) -> &'static crate::meta::catalog::Catalog {
        self.raw.catalog
    }

    #[inline]
    pub(super) fn name_at(self, depth: u16) -> &'static str {
        self.raw.classes[usize::from(depth)]
    }

    #[inline]
    pub(super) fn is_parent(self, depth: u16) -> bool {
        usize::from(depth) + 1 < self.raw.classes.len()
    }
}

/// Classes are equal if they have the same name, parents and tree of states.
impl PartialEq for Class {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // The compiler may make several copies of one constant.
        core::ptr::eq(self.raw, other.raw)
            || (self.raw.catalog, self.raw.classes) == (other.raw.catalog, other.raw.classes)
    }
}

impl Eq for Class {}

impl Debug for Class {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Class({})", self.name())
    }
}
