//! Finds the references in a value whose type the macro has only seen written.
//!
//! Each function tells whether it has mapped the whole value. Those here win where they apply; otherwise the one in
//! [`OutOfReach`] does, and does nothing.

use core::marker::PhantomData;
use core::mem;
use core::ops::DerefMut;

use crate::storage::references::{HoldsReferences, References};

/// Stands for every engine in [`Maps`].
#[derive(Debug)]
pub struct Engines;

/// A plugin implements this for [`Engines`], for each type `T` that is or holds references. `Way` is any type of its own.
pub trait Maps<Way, T> {
    /// Replaces each reference in the value.
    fn map(value: &mut T, references: &mut References<'_>);
}

/// `Way` is inferred.
pub struct Reach<T, Way>(PhantomData<(T, Way)>);

/// A collection whose values can be changed where they are.
pub trait Values<Shape> {
    type Value;
    fn each(&mut self, visit: impl FnMut(&mut Self::Value));
}

impl<T, V> Values<[V; 1]> for T
where
    for<'a> &'a mut T: IntoIterator<Item = &'a mut V>,
{
    type Value = V;

    fn each(&mut self, visit: impl FnMut(&mut V)) {
        self.into_iter().for_each(visit);
    }
}

impl<T, K, V> Values<(K, V)> for T
where
    for<'a> &'a mut T: IntoIterator<Item = (&'a K, &'a mut V)>,
{
    type Value = V;

    fn each(&mut self, mut visit: impl FnMut(&mut V)) {
        self.into_iter().for_each(|(_, value)| visit(value));
    }
}

/// Keys cannot be changed where they are.
fn rebuild<T: Default + IntoIterator + Extend<T::Item>>(collection: &mut T, mut visit: impl FnMut(&mut T::Item)) {
    let items = mem::take(collection).into_iter().map(|mut item| {
        visit(&mut item);
        item
    });
    collection.extend(items);
}

impl<T, Way> Reach<T, Way>
where
    Engines: Maps<Way, T>,
{
    pub fn whole(value: &mut T, references: &mut References<'_>) -> bool {
        <Engines as Maps<Way, T>>::map(value, references);
        true
    }
}

impl<T: HoldsReferences> Reach<T, ()> {
    pub fn declared(value: &mut T, references: &mut References<'_>) -> bool {
        T::map_references(value, references);
        true
    }
}

impl<T: Default + IntoIterator<Item = (K, V)> + Extend<(K, V)> + Values<(K, V)>, K, V, Way> Reach<T, (K, V, Way)>
where
    Engines: Maps<Way, K>,
{
    pub fn keys(map: &mut T, references: &mut References<'_>) -> bool {
        rebuild(map, |(key, _)| <Engines as Maps<Way, K>>::map(key, references));
        false
    }
}

impl<T: Values<Shape>, Shape, Way> Reach<T, (Shape, Way)>
where
    Engines: Maps<Way, T::Value>,
{
    pub fn values(collection: &mut T, references: &mut References<'_>) -> bool {
        collection.each(|value| <Engines as Maps<Way, T::Value>>::map(value, references));
        true
    }
}

impl<T: Default + IntoIterator + Extend<T::Item>, Way> Reach<T, Way>
where
    Engines: Maps<Way, T::Item>,
{
    pub fn members(set: &mut T, references: &mut References<'_>) -> bool {
        rebuild(set, |member| <Engines as Maps<Way, T::Item>>::map(member, references));
        true
    }
}

impl<T: DerefMut<Target: Sized>, Way> Reach<T, Way>
where
    Engines: Maps<Way, T::Target>,
{
    pub fn pointee(pointer: &mut T, references: &mut References<'_>) -> bool {
        <Engines as Maps<Way, T::Target>>::map(pointer, references);
        true
    }
}

/// For a collection of `V`s, of which only a part may be a reference.
pub struct Inside<T, V: ?Sized, Shape>(PhantomData<(T, Shape, V)>);

impl<T: Values<Shape, Value = V>, V, Shape> Inside<T, V, Shape> {
    pub fn each(collection: &mut T, visit: impl FnMut(&mut V)) {
        collection.each(visit);
    }
}

pub trait NotInside<T, V: ?Sized> {
    fn each(_: &mut T, _: impl FnMut(&mut V)) {}
}

impl<T, V: ?Sized> NotInside<T, V> for Inside<T, V, ()> {}

pub trait OutOfReach<T> {
    fn whole(_: &mut T, _: &mut References<'_>) -> bool {
        false
    }

    fn declared(_: &mut T, _: &mut References<'_>) -> bool {
        false
    }

    fn keys(_: &mut T, _: &mut References<'_>) -> bool {
        false
    }

    fn values(_: &mut T, _: &mut References<'_>) -> bool {
        false
    }

    fn members(_: &mut T, _: &mut References<'_>) -> bool {
        false
    }

    fn pointee(_: &mut T, _: &mut References<'_>) -> bool {
        false
    }
}

impl<T> OutOfReach<T> for Reach<T, ()> {}
