//! Calls an object's handler through a command.

use std::any::{Any, type_name};

use bevy_ecs::prelude::*;
use statekit::bounds::Object;
use statekit::host::{self, AnyObject, TakesContext};

use crate::access::{Access, run_with_context};
use crate::context::{Context, Fields, RunsWith};
use crate::registry::Registry;

/// Adds [`call`](Self::call) to `EntityCommands`.
pub trait CallExt {
    /// Runs `handler` with the entity's object and that object's context, when this command is applied.
    ///
    /// `T` is a class, or the `dyn` class trait of the object's class or of a parent. The compiler infers the context `X`. An
    /// object that has not started is started first. Its transitions and its commands follow at once.
    ///
    /// It is an error if the entity is gone or has no such object, or if the context lacks something.
    fn call<T: Object + TakesContext<X> + ?Sized, X: Context>(
        &mut self,
        handler: impl for<'w> FnOnce(&mut T, &mut X::Item<'w>) + Send + 'static,
    ) -> &mut Self;

    /// Like [`call`](Self::call), but it does nothing if the entity is gone or has no such object.
    fn try_call<T: Object + TakesContext<X> + ?Sized, X: Context>(
        &mut self,
        handler: impl for<'w> FnOnce(&mut T, &mut X::Item<'w>) + Send + 'static,
    ) -> &mut Self;
}

impl CallExt for EntityCommands<'_> {
    fn call<T: Object + TakesContext<X> + ?Sized, X: Context>(
        &mut self,
        handler: impl for<'w> FnOnce(&mut T, &mut X::Item<'w>) + Send + 'static,
    ) -> &mut Self {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| {
            world.get_entity_mut(entity)?;
            let missing = || format!("{entity} has no `{}` to call, or that has no `ClassPlugin`", type_name::<T>());
            call::<T, X>(world, entity, handler).ok_or_else(missing)?
        });
        self
    }

    fn try_call<T: Object + TakesContext<X> + ?Sized, X: Context>(
        &mut self,
        handler: impl for<'w> FnOnce(&mut T, &mut X::Item<'w>) + Send + 'static,
    ) -> &mut Self {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| call::<T, X>(world, entity, handler).unwrap_or(Ok(())));
        self
    }
}

type Handler<X> = Box<dyn for<'w> FnOnce(&mut dyn AnyObject, &mut <X as Context>::Item<'w>) + Send>;

/// Calls an object of one class. Its type names only the context, which is all that the caller of a `dyn` trait knows.
struct Caller<X: Context>(fn(&mut World, Entity, Handler<X>) -> Result);

/// What the registry keeps for [`call`].
pub(crate) fn caller<C: RunsWith<F::Context>, F: Fields>() -> &'static (dyn Any + Send + Sync) {
    &const {
        Caller::<F::Context>(|world, entity, handler| {
            let system = |In((entity, handler)): In<(Entity, Handler<F::Context>)>, mut access: Access<C, F>| {
                access.run(entity, |_| true, |object, cx| handler(object, cx))
            };
            run_with_context::<C, F, _, _>(world, "call", system, (entity, handler))
        })
    }
}

/// `None` if the entity has no such object.
fn call<T: Object + ?Sized, X: Context>(
    world: &mut World,
    entity: Entity,
    handler: impl for<'w> FnOnce(&mut T, &mut X::Item<'w>) + Send + 'static,
) -> Option<Result> {
    let row = world.get_entity(entity).ok()?;
    let mut classes = world.get_resource::<Registry>()?.0.iter();
    let class = classes.find(|entry| row.contains_id(entry.component) && entry.class.is::<T>())?;
    let &Caller::<X>(run) = <dyn Any>::downcast_ref(class.caller)?;
    let erased: Handler<X> =
        Box::new(move |object, cx| handler(host::cast_mut(object).expect("its class is a `T`"), cx));
    Some(run(world, entity, erased))
}
