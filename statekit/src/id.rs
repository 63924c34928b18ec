use core::any::TypeId;
use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

use crate::meta::catalog::{Catalog, Names};

/// `Serialize` and `Deserialize` if the `serde` feature is on, and else nothing.
#[cfg(feature = "serde")]
pub trait Serial: serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "serde")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Serial for T {}

/// `Serialize` and `Deserialize` if the `serde` feature is on, and else nothing.
#[cfg(not(feature = "serde"))]
pub trait Serial {}
#[cfg(not(feature = "serde"))]
impl<T> Serial for T {}

/// What every id enum can do, for code that is generic over classes.
///
/// The enums have the same items of their own, so other code needs no import. Only the macro implements this.
pub trait StateId:
    Copy + Ord + Hash + Debug + Display + FromStr<Err = UnknownState> + Send + Sync + Serial + Includes<Self> + 'static
{
    /// Every state that can be entered: inherited ones first, then in the order of declaration.
    const ALL: &'static [Self];

    #[doc(hidden)]
    const __CATALOG: &'static Catalog;

    /// The state's name.
    #[inline]
    fn name(self) -> &'static str {
        Self::__CATALOG.name(Self::__key(self))
    }

    /// Whether this state is `S` or extends it.
    #[inline]
    fn is<S: StateType>(self) -> bool
    where
        Self: Includes<S::Ids>,
    {
        Self::__within(self, S::__KEY)
    }

    #[doc(hidden)]
    fn __index(id: Self) -> usize;

    #[doc(hidden)]
    fn __within(id: Self, family: u16) -> bool;

    /// Whether that is this enum, or a parent class's.
    #[doc(hidden)]
    #[inline]
    fn __includes(ids: TypeId) -> bool {
        ids == TypeId::of::<Self>()
    }

    #[doc(hidden)]
    #[inline]
    fn __key(id: Self) -> u16 {
        Self::__CATALOG.keys[Self::__index(id)]
    }

    #[doc(hidden)]
    fn __parse(name: &str) -> Result<Self, UnknownState> {
        let catalog = Self::__CATALOG;
        let index = catalog.find(name).and_then(|key| catalog.index(key));
        index.map(|index| Self::ALL[index]).ok_or_else(|| UnknownState::new(name, catalog))
    }
}

/// The type that stands for one state, such as `door::Closed`. Only the macro implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state",
    note = "name a state that a `#[state] impl Name for Class` block declares"
)]
pub trait StateType {
    /// The id enum of the class that declares the state.
    type Ids;
    #[doc(hidden)]
    const __KEY: u16;
}

/// An id enum that has all the states of `Ids`: that enum itself, or a subclass's. Only the macro implements this.
#[diagnostic::on_unimplemented(
    message = "this is a state of another class",
    label = "one of `{Ids}`",
    note = "name one of the states in `{Self}`"
)]
pub trait Includes<Ids>: From<Ids> + PartialEq<Ids> {}

/// The error from parsing a name that no state of the class has. Its message lists the valid names.
#[derive(Clone, PartialEq, Eq)]
pub struct UnknownState {
    // Kept inline, since there may be no allocator.
    start: [u8; 64],
    kept: u8,
    cut: bool,
    /// The state, if the name was that of a label which it lacks.
    label_of: Option<&'static str>,
    catalog: &'static Catalog,
}

impl UnknownState {
    fn new(name: &str, catalog: &'static Catalog) -> Self {
        let mut start = [0; 64];
        let kept = (0..=start.len()).rfind(|&end| name.is_char_boundary(end)).unwrap_or(0);
        start[..kept].copy_from_slice(&name.as_bytes()[..kept]);
        Self { start, kept: kept as u8, cut: kept < name.len(), label_of: None, catalog }
    }

    pub(crate) fn label<I: StateId>(label: &str, state: I) -> Self {
        Self { label_of: Some(state.name()), ..Self::new(label, I::__CATALOG) }
    }
}

impl Display for UnknownState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let catalog = self.catalog;
        let name = str::from_utf8(&self.start[..usize::from(self.kept)]).map_err(|_| fmt::Error)?;
        if let Some(state) = self.label_of {
            let more = if self.cut { "…" } else { "" };
            return write!(f, "the state `{state}` of `{}` has no label `{name}{more}`", catalog.class);
        }
        if catalog.find(name).is_some() && !self.cut {
            write!(f, "the state `{name}` of `{}` is abstract", catalog.class)?;
        } else {
            write!(f, "`{}` has no state `{name}{}`", catalog.class, if self.cut { "…" } else { "" })?;
        }
        write!(f, "; expected one of {}", Names(catalog.keys.iter().map(|&key| catalog.name(key))))
    }
}

impl Debug for UnknownState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "UnknownState({self})")
    }
}

impl core::error::Error for UnknownState {}
