//! What handlers get from the world.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, SystemParam, SystemParamItem};
use statekit::host::Hosted;
#[cfg(feature = "inspect")]
use statekit::live::Inspect;

use crate::class::Class;
use crate::registry;

/// A class's context: a struct marked [`context`](crate::context), or `()` for a class that has none.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a context that Bevy can supply",
    note = "mark the struct `#[statekit_bevy::context]`"
)]
pub trait Context: Send + 'static {
    /// The context while it borrows from the world.
    type Item<'w>: Send;

    #[doc(hidden)]
    type __Params: SystemParam + 'static;

    /// Whether each thread can have one.
    #[doc(hidden)]
    fn __is_parallel() -> bool;

    #[doc(hidden)]
    fn __new<'w>(params: SystemParamItem<'w, 'w, Self::__Params>, entity: Entity) -> Self::Item<'w>;

    #[doc(hidden)]
    fn __turn_to(this: &mut Self::Item<'_>, entity: Entity);
}

impl Context for () {
    type Item<'w> = ();
    type __Params = ();

    fn __is_parallel() -> bool {
        true
    }

    fn __new<'w>((): SystemParamItem<'w, 'w, ()>, _: Entity) -> Self::Item<'w> {}

    #[inline]
    fn __turn_to((): &mut (), _: Entity) {}
}

/// A [`Class`] whose context is `X`.
pub trait RunsWith<X: Context>: Class + for<'w> Hosted<X::Item<'w>> + for<'w> Inspect<X::Item<'w>> {}

impl<X: Context, C: Class + for<'w> Hosted<X::Item<'w>> + for<'w> Inspect<X::Item<'w>>> RunsWith<X> for C {}

/// Without the feature, nothing more is asked of a class.
#[cfg(not(feature = "inspect"))]
pub trait Inspect<Cx> {}

#[cfg(not(feature = "inspect"))]
impl<C, Cx> Inspect<Cx> for C {}

/// A system parameter that supplies the context `X`, for calls such as `enemy.goto(Stunned, &mut contexts.of(entity))`.
///
/// It is an alias so that a system can write `Contexts<Cx>`, with no lifetime.
pub type Contexts<'w, 's, X> = ContextSupply<'w, 's, <X as AnyLifetime>::Static>;

/// A context, whatever its lifetime.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a context", note = "mark it `#[statekit_bevy::context]`")]
pub trait AnyLifetime {
    #[doc(hidden)]
    type Static: Context;
}

/// What [`Contexts`] stands for.
#[derive(SystemParam)]
pub struct ContextSupply<'w, 's, X: Context> {
    /// First, so that it is applied before any `Commands` in the context.
    commands: Commands<'w, 's>,
    /// A set of one lends its member out any number of times.
    params: ParamSet<'w, 's, (<X as Context>::__Params,)>,
}

impl<X: Context> ContextSupply<'_, '_, X> {
    /// The context of the object on this entity.
    ///
    /// Its transitions are reported when this system's commands are applied, ahead of those that its handlers queue.
    pub fn of(&mut self, entity: Entity) -> X::Item<'_> {
        self.commands.queue(move |world: &mut World| registry::report(world, entity));
        X::__new(self.params.p0(), entity)
    }

    /// For a caller that turns it to each entity, and collects the transitions itself.
    pub(crate) fn of_many(&mut self) -> X::Item<'_> {
        X::__new(self.params.p0(), Entity::PLACEHOLDER)
    }
}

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
