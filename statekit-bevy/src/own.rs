//! The components that a context has of its object's own entity.

use std::any::type_name;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::slice;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{ContiguousQueryData, IterQueryData, QueryItem};

use crate::columns::{Column, Lent};

/// What a field `#[own] at: &mut T` of a context becomes. It marks the component as changed when it is written through.
pub struct Own<'w, T>(Place<'w, T>);

enum Place<'w, T> {
    Row { value: &'w mut T, changed: &'w mut Tick, now: Tick },
    Fetched(Mut<'w, T>),
}

impl<T> Deref for Own<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match &self.0 {
            Place::Row { value, .. } => value,
            Place::Fetched(value) => value,
        }
    }
}

impl<T> DerefMut for Own<'_, T> {
    #[inline(always)]
    #[track_caller]
    fn deref_mut(&mut self) -> &mut T {
        match &mut self.0 {
            Place::Row { value, changed, now } => {
                **changed = *now;
                value
            }
            Place::Fetched(value) => value,
        }
    }
}

impl<T: Debug> Debug for Own<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

/// Every object whose context `X` has an `#[own]` field has this component, as in `Owner<Cx<'static>>`.
///
/// A system that takes `Contexts<Cx>` holds those fields of all such objects, so it can query the same component only
/// `Without` this.
#[derive(Component)]
#[component(immutable, clone_behavior = Ignore)]
pub struct Owner<X: 'static> {
    pub(crate) class: &'static str,
    context: PhantomData<fn() -> X>,
}

impl<X> Owner<X> {
    pub(crate) fn of<C>() -> Self {
        Self { class: type_name::<C>(), context: PhantomData }
    }
}

/// The name of a component that an entity lacks.
#[derive(Clone, Copy)]
pub struct Missing(&'static str);

impl Missing {
    pub(crate) fn message(self, class: &str, entity: Entity) -> String {
        let Self(component) = self;
        format!(
            "{entity}, a `{class}`, has no `{component}`, which its context marks `#[own]`; insert one, or make the field an `Option`"
        )
    }
}

/// The written type of an `#[own]` field, or a list of those in nested pairs.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an `#[own]` field",
    note = "write `&T`, `&mut T` or an `Option` of either, where `T` is a component, and a mutable one for `&mut`"
)]
pub trait OwnFields: 'static {
    /// It matches every entity, so that one which lacks a component can be named.
    type Data: ContiguousQueryData + IterQueryData + 'static;
    /// What the context holds.
    type Item<'w>: Send;
    type Lent<'w>;
    type Column<'w>: Send;

    fn fetched<'w>(item: QueryItem<'w, '_, Self::Data>) -> Result<Self::Item<'w>, Missing>;
    fn lend_table<'w>(table: <Self::Data as ContiguousQueryData>::Contiguous<'w, '_>) -> Self::Lent<'w>;
    fn lend_one<'w>(item: QueryItem<'w, '_, Self::Data>) -> Self::Lent<'w>;
    fn column<'a>(lent: &'a mut Self::Lent<'_>) -> Result<Self::Column<'a>, Missing>;
    /// Takes the first `count` rows away.
    fn split_off<'w>(column: &mut Self::Column<'w>, count: usize) -> Option<Self::Column<'w>>;
    fn last<'w>(column: Self::Column<'w>, now: Tick) -> Option<Self::Item<'w>>;
    fn shorten<'w: 'a, 'a>(column: Self::Column<'w>) -> Self::Column<'a>;
}

impl<T: Component<Mutability = Mutable>> OwnFields for &'static mut T {
    type Data = Option<&'static mut T>;
    type Item<'w> = Own<'w, T>;
    type Lent<'w> = Option<Lent<'w, T>>;
    type Column<'w> = Column<'w, T>;

    fn fetched<'w>(item: QueryItem<'w, '_, Self::Data>) -> Result<Own<'w, T>, Missing> {
        item.map(|value| Own(Place::Fetched(value))).ok_or(Missing(type_name::<T>()))
    }

    fn lend_table<'w>(table: <Self::Data as ContiguousQueryData>::Contiguous<'w, '_>) -> Self::Lent<'w> {
        table.map(Lent::table)
    }

    fn lend_one<'w>(item: QueryItem<'w, '_, Self::Data>) -> Self::Lent<'w> {
        item.map(Lent::one)
    }

    fn column<'a>(lent: &'a mut Self::Lent<'_>) -> Result<Column<'a, T>, Missing> {
        lent.as_mut().map(Lent::column).ok_or(Missing(type_name::<T>()))
    }

    fn shorten<'w: 'a, 'a>(column: Self::Column<'w>) -> Self::Column<'a> {
        column
    }

    #[inline(always)]
    fn split_off<'w>(column: &mut Self::Column<'w>, count: usize) -> Option<Self::Column<'w>> {
        column.split_off(count)
    }

    #[inline(always)]
    fn last<'w>(Column { values, changed }: Self::Column<'w>, now: Tick) -> Option<Self::Item<'w>> {
        Some(Own(Place::Row { value: values.last_mut()?, changed: changed.last_mut()?, now }))
    }
}

impl<T: Component> OwnFields for &'static T {
    type Data = Option<&'static T>;
    type Item<'w> = &'w T;
    type Lent<'w> = Option<&'w [T]>;
    type Column<'w> = &'w [T];

    fn fetched<'w>(item: QueryItem<'w, '_, Self::Data>) -> Result<&'w T, Missing> {
        item.ok_or(Missing(type_name::<T>()))
    }

    fn lend_table<'w>(table: <Self::Data as ContiguousQueryData>::Contiguous<'w, '_>) -> Self::Lent<'w> {
        table
    }

    fn lend_one<'w>(item: QueryItem<'w, '_, Self::Data>) -> Self::Lent<'w> {
        item.map(slice::from_ref)
    }

    fn column<'a>(lent: &'a mut Self::Lent<'_>) -> Result<&'a [T], Missing> {
        lent.ok_or(Missing(type_name::<T>()))
    }

    fn shorten<'w: 'a, 'a>(column: Self::Column<'w>) -> Self::Column<'a> {
        column
    }

    #[inline(always)]
    fn split_off<'w>(column: &mut Self::Column<'w>, count: usize) -> Option<Self::Column<'w>> {
        column.split_off(..count)
    }

    #[inline(always)]
    fn last<'w>(column: Self::Column<'w>, _: Tick) -> Option<Self::Item<'w>> {
        column.last()
    }
}

impl<F: OwnFields> OwnFields for Option<F> {
    type Data = F::Data;
    type Item<'w> = Option<F::Item<'w>>;
    type Lent<'w> = F::Lent<'w>;
    type Column<'w> = Option<F::Column<'w>>;

    fn fetched<'w>(item: QueryItem<'w, '_, Self::Data>) -> Result<Self::Item<'w>, Missing> {
        Ok(F::fetched(item).ok())
    }

    fn lend_table<'w>(table: <Self::Data as ContiguousQueryData>::Contiguous<'w, '_>) -> Self::Lent<'w> {
        F::lend_table(table)
    }

    fn lend_one<'w>(item: QueryItem<'w, '_, Self::Data>) -> Self::Lent<'w> {
        F::lend_one(item)
    }

    fn column<'a>(lent: &'a mut Self::Lent<'_>) -> Result<Self::Column<'a>, Missing> {
        Ok(F::column(lent).ok())
    }

    fn shorten<'w: 'a, 'a>(column: Self::Column<'w>) -> Self::Column<'a> {
        column.map(F::shorten)
    }

    #[inline(always)]
    fn split_off<'w>(column: &mut Self::Column<'w>, count: usize) -> Option<Self::Column<'w>> {
        Some(column.as_mut().and_then(|column| F::split_off(column, count)))
    }

    #[inline(always)]
    fn last<'w>(column: Self::Column<'w>, now: Tick) -> Option<Self::Item<'w>> {
        Some(column.and_then(|column| F::last(column, now)))
    }
}

impl OwnFields for () {
    type Data = ();
    type Item<'w> = ();
    type Lent<'w> = ();
    type Column<'w> = ();

    fn fetched<'w>((): QueryItem<'w, '_, ()>) -> Result<Self::Item<'w>, Missing> {
        Ok(())
    }

    fn lend_table<'w>((): <() as ContiguousQueryData>::Contiguous<'w, '_>) -> Self::Lent<'w> {}

    fn lend_one<'w>((): QueryItem<'w, '_, ()>) -> Self::Lent<'w> {}

    fn column<'a>((): &'a mut ()) -> Result<Self::Column<'a>, Missing> {
        Ok(())
    }

    fn shorten<'w: 'a, 'a>((): Self::Column<'w>) -> Self::Column<'a> {}

    #[inline(always)]
    fn split_off<'w>((): &mut Self::Column<'w>, _: usize) -> Option<Self::Column<'w>> {
        Some(())
    }

    #[inline(always)]
    fn last<'w>((): Self::Column<'w>, _: Tick) -> Option<Self::Item<'w>> {
        Some(())
    }
}

impl<F: OwnFields, Rest: OwnFields> OwnFields for (F, Rest) {
    type Data = (F::Data, Rest::Data);
    type Item<'w> = (F::Item<'w>, Rest::Item<'w>);
    type Lent<'w> = (F::Lent<'w>, Rest::Lent<'w>);
    type Column<'w> = (F::Column<'w>, Rest::Column<'w>);

    fn fetched<'w>((first, rest): QueryItem<'w, '_, Self::Data>) -> Result<Self::Item<'w>, Missing> {
        Ok((F::fetched(first)?, Rest::fetched(rest)?))
    }

    fn lend_table<'w>((first, rest): <Self::Data as ContiguousQueryData>::Contiguous<'w, '_>) -> Self::Lent<'w> {
        (F::lend_table(first), Rest::lend_table(rest))
    }

    fn lend_one<'w>((first, rest): QueryItem<'w, '_, Self::Data>) -> Self::Lent<'w> {
        (F::lend_one(first), Rest::lend_one(rest))
    }

    fn column<'a>((first, rest): &'a mut Self::Lent<'_>) -> Result<Self::Column<'a>, Missing> {
        Ok((F::column(first)?, Rest::column(rest)?))
    }

    fn shorten<'w: 'a, 'a>((first, rest): Self::Column<'w>) -> Self::Column<'a> {
        (F::shorten(first), Rest::shorten(rest))
    }

    #[inline(always)]
    fn split_off<'w>((first, rest): &mut Self::Column<'w>, count: usize) -> Option<Self::Column<'w>> {
        Some((F::split_off(first, count)?, Rest::split_off(rest, count)?))
    }

    #[inline(always)]
    fn last<'w>((first, rest): Self::Column<'w>, now: Tick) -> Option<Self::Item<'w>> {
        Some((F::last(first, now)?, Rest::last(rest, now)?))
    }
}
