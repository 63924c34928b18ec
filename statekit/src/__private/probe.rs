//! Questions about users' types that the macro leaves to the compiler.

use core::fmt::Debug;
use core::marker::PhantomData;

#[cfg(feature = "save")]
use crate::save::{Contents, Unsavable};
#[cfg(feature = "save")]
use crate::state::class::Stateful;

/// Finds `T`'s `Default`, its `Debug` and what a save keeps of it, if it has them.
/// The items here win when they apply; otherwise those of [`NoDefault`] do.
pub struct Probe<T>(PhantomData<T>);

impl<T: Default> Probe<T> {
    pub const HAS_DEFAULT: bool = true;

    #[inline(always)]
    pub fn make() -> Option<T> {
        Some(T::default())
    }
}

impl<T: Debug> Probe<T> {
    pub fn shown(value: &T) -> Option<&dyn Debug> {
        Some(value)
    }
}

#[cfg(feature = "save")]
impl<T: Contents> Probe<T> {
    pub fn contents(object: &T) -> &dyn Contents {
        object
    }

    pub fn contents_mut(object: &mut T) -> &mut dyn Contents {
        object
    }
}

pub trait NoDefault<T> {
    const HAS_DEFAULT: bool = false;

    #[inline(always)]
    fn make() -> Option<T> {
        None
    }

    fn shown(_: &T) -> Option<&dyn Debug> {
        None
    }

    #[cfg(feature = "save")]
    fn contents(_: &T) -> &dyn Contents
    where
        T: Stateful,
    {
        Unsavable::<T>::of()
    }

    #[cfg(feature = "save")]
    fn contents_mut(_: &mut T) -> &mut dyn Contents
    where
        T: Stateful,
    {
        Unsavable::<T>::of()
    }
}

impl<T> NoDefault<T> for Probe<T> {}

/// The result of a version that does nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Default` to return in the states that ignore this function or lack it",
    label = "has no `Default`",
    note = "give the function a version for those states, such as a global one, or return an `Option`"
)]
pub trait Empty {
    fn empty() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Empty for T {
    #[inline(always)]
    fn empty() -> Self {
        T::default()
    }
}

/// Passes a value between two types that are spelt differently and must be the same. An error is shown at `Self`.
#[diagnostic::on_unimplemented(
    message = "this signature differs from the one it must have: `{Self}` and `{T}` are not the same type",
    label = "differs here",
    note = "a function has one signature in all its versions, and a hook's is fixed: change this type to match"
)]
pub trait Same<T> {
    fn cast(self) -> T;
    fn cast_from(value: T) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T> Same<T> for T {
    #[inline(always)]
    fn cast(self) -> T {
        self
    }

    #[inline(always)]
    fn cast_from(value: T) -> T {
        value
    }
}

/// An argument that several lines may each be given. The method here wins if it is `Copy`.
pub struct Again<T>(pub Option<T>);

impl<T: Copy> Again<T> {
    #[inline(always)]
    pub fn give(&mut self) -> T {
        self.0.expect("a copy is never taken")
    }
}

pub trait NoCopy<T> {
    fn give(&mut self) -> T;
}

impl<T> NoCopy<T> for Again<T> {
    #[inline(always)]
    fn give(&mut self) -> T {
        self.0
            .take()
            .expect("this function runs in several lines, and its first declaration has an argument that is not `Copy`")
    }
}

#[diagnostic::on_unimplemented(
    message = "this function has versions in several lines, which cannot all be given one `{Self}`",
    label = "not `Copy`",
    note = "take the argument as `&` or `&mut`, or make its type `Copy`"
)]
pub trait Shared {}

#[diagnostic::do_not_recommend]
impl<T: Copy> Shared for T {}

pub const fn is_shared<T: Shared>() {}
