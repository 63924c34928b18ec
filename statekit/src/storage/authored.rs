//! The name of the authored state that a member of the main line is in.

use core::hash::Hash;
#[cfg(feature = "save")]
use std::sync::Arc;

/// An [`AuthoredName`], or `()` in a class without the option.
///
/// It is a name and not a place in a table, so it outlasts a reload, and loads from a save with no table at hand.
pub trait Authored: Clone + Eq + Hash + Send + Sync + Unpin {
    const USED: bool;
    const NONE: Self;

    fn get(&self) -> Option<&str>;

    /// Copies the name, where there is room for one.
    fn named(name: &str) -> Self;

    /// The same with no allocation.
    #[cfg(feature = "save")]
    fn shared(name: Arc<str>) -> Self;
}

impl Authored for () {
    const USED: bool = false;
    const NONE: Self = ();

    #[inline(always)]
    fn get(&self) -> Option<&str> {
        None
    }

    #[inline(always)]
    fn named(_: &str) {}

    #[cfg(feature = "save")]
    #[inline(always)]
    fn shared(_: Arc<str>) {}
}

#[cfg(feature = "save")]
pub type AuthoredName = Option<Arc<str>>;

/// The missing feature is reported at the option, and the rest of the class still compiles.
#[cfg(not(feature = "save"))]
pub type AuthoredName = ();

#[cfg(feature = "save")]
impl Authored for AuthoredName {
    const USED: bool = true;
    const NONE: Self = None;

    #[inline]
    fn get(&self) -> Option<&str> {
        self.as_deref()
    }

    #[inline]
    fn named(name: &str) -> Self {
        Some(name.into())
    }

    #[inline]
    fn shared(name: Arc<str>) -> Self {
        Some(name)
    }
}
