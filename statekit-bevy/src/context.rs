//! What handlers get from the world.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_ecs::query::ArchetypeFilter;
use bevy_ecs::system::{ReadOnlySystemParam, SystemParam, SystemParamItem, SystemState};
use statekit::host::Hosted;
#[cfg(feature = "inspect")]
use statekit::live::Inspect;

use crate::class::Class;
use crate::own::OwnFields;

/// A class's context: a struct marked [`context`](crate::context), or `()` for a class that has none.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a context that Bevy can supply",
    note = "mark the struct `#[statekit_bevy::context]`"
)]
pub trait Context: Send + Sized + 'static {
    /// The context while it borrows from the world.
    type Item<'w>: Send;

    /// What `Contexts` holds.
    #[doc(hidden)]
    type __Lender: SystemParam + 'static;

    #[doc(hidden)]
    fn __lend<'a>(lender: &'a mut SystemParamItem<'_, '_, Self::__Lender>, entity: Entity) -> Self::Item<'a>;

    #[doc(hidden)]
    fn __with_fields(user: impl UsesFields<Self>);
}

/// The types of a context's fields. They may be private where the context is public, so this is for a private type.
pub trait Fields: Send + Sync + 'static {
    type Context: Context;
    type Params: SystemParam + 'static;
    type Own: OwnFields;
    /// `With` the context's `Owner`, if it has an own field. The context's queries of the same component are `Without`.
    type Filter: ArchetypeFilter + 'static;
    const HAS_OWN: bool;

    /// Whether each thread can have one.
    fn is_parallel() -> bool;

    fn new<'w>(params: SystemParamItem<'w, 'w, Self::Params>, entity: Entity, own: OwnItem<'w, Self>)
    -> Item<'w, Self>;

    fn turn_to<'w>(this: &mut Item<'w, Self>, entity: Entity, own: OwnItem<'w, Self>);

    /// The first field that the world cannot supply, and why.
    fn lack(world: &mut World) -> Option<String>;
}

pub type Item<'w, F> = <<F as Fields>::Context as Context>::Item<'w>;
pub type OwnItem<'w, F> = <<F as Fields>::Own as OwnFields>::Item<'w>;

pub trait UsesFields<X> {
    fn take<F: Fields<Context = X>>(self);
}

pub fn lack_of<P: SystemParam + 'static>(world: &mut World, field: &str) -> Option<String> {
    let error = SystemState::<P>::new(world).get_mut(world).err()?;
    Some(format!("its field `{field}` cannot be supplied: {}", error.message))
}

impl Context for () {
    type Item<'w> = ();
    type __Lender = ();

    fn __lend<'a>((): &'a mut (), _: Entity) -> Self::Item<'a> {}

    fn __with_fields(user: impl UsesFields<()>) {
        user.take::<()>();
    }
}

impl Fields for () {
    type Context = ();
    type Params = ();
    type Own = ();
    type Filter = ();
    const HAS_OWN: bool = false;

    fn is_parallel() -> bool {
        true
    }

    fn new<'w>((): SystemParamItem<'w, 'w, ()>, _: Entity, (): OwnItem<'w, ()>) -> Item<'w, ()> {}

    #[inline]
    fn turn_to<'w>((): &mut Item<'w, ()>, _: Entity, (): OwnItem<'w, ()>) {}

    fn lack(_: &mut World) -> Option<String> {
        None
    }
}

/// A [`Class`] whose context is `X`.
pub trait RunsWith<X: Context>: Class + for<'w> Hosted<X::Item<'w>> + for<'w> Inspect<X::Item<'w>> {}

impl<X: Context, C: Class + for<'w> Hosted<X::Item<'w>> + for<'w> Inspect<X::Item<'w>>> RunsWith<X> for C {}

/// Without the feature, nothing more is asked of a class.
#[cfg(not(feature = "inspect"))]
pub trait Inspect<Cx> {}

#[cfg(not(feature = "inspect"))]
impl<C, Cx> Inspect<Cx> for C {}

/// The system parameters of a context. A set of one lends its member out any number of times.
pub type Params<'w, 's, F> = ParamSet<'w, 's, (<F as Fields>::Params,)>;

/// Tells of a known type whether it is read-only: the inherent constant wins where it applies.
pub struct Probe<P>(PhantomData<P>);

impl<P: ReadOnlySystemParam> Probe<P> {
    #[doc(hidden)]
    pub const IS_READ_ONLY: bool = true;
}

#[doc(hidden)]
pub trait NotReadOnly {
    const IS_READ_ONLY: bool = false;
}

impl<P> NotReadOnly for Probe<P> {}
