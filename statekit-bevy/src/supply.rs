//! Supplies a context to a user's system.

use std::any::type_name;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{StaticSystemParam, SystemParam};

use crate::context::{Context, Fields, Item, Params};
use crate::debts::Debts;
use crate::own::{OwnFields, Owner};
use crate::registry;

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
    /// It is applied before any `Commands` in the context.
    before: Commands<'w, 's>,
    lender: StaticSystemParam<'w, 's, <X as Context>::__Lender>,
    after: Commands<'w, 's>,
    debts: Local<'s, Debts>,
}

impl<X: Context> ContextSupply<'_, '_, X> {
    /// The context of the object on this entity.
    ///
    /// Its transitions are reported when this system's commands are applied, ahead of those that its handlers queue.
    ///
    /// # Panics
    ///
    /// If the context has an `#[own]` field, and the entity lacks that component or is no object with this context.
    pub fn of(&mut self, entity: Entity) -> X::Item<'_> {
        let (begin, end) = self.debts.owe(entity);
        self.before.queue(move |world: &mut World| registry::report(world, entity));
        self.before.queue(begin);
        self.after.queue(end);
        X::__lend(&mut self.lender, entity)
    }
}

/// What that holds for a context with no `#[own]` field.
#[derive(SystemParam)]
pub struct PlainLender<'w, 's, F: Fields<Own = ()>>(Params<'w, 's, F>);

impl<F: Fields<Own = ()>> PlainLender<'_, '_, F> {
    pub fn lend(&mut self, entity: Entity) -> Item<'_, F> {
        F::new(self.0.p0(), entity, ())
    }
}

type Owned<F> = (&'static Owner<<F as Fields>::Context>, <<F as Fields>::Own as OwnFields>::Data);

/// And for one with any.
#[derive(SystemParam)]
pub struct OwningLender<'w, 's, F: Fields>(Params<'w, 's, F>, Query<'w, 's, Owned<F>, Allow<Disabled>>);

impl<F: Fields> OwningLender<'_, '_, F> {
    pub fn lend(&mut self, entity: Entity) -> Item<'_, F> {
        let Ok((owner, own)) = self.1.get_mut(entity) else {
            panic!("{entity} is no object whose context is `{}`", type_name::<F::Context>())
        };
        let own = F::Own::fetched(own).unwrap_or_else(|missing| panic!("{}", missing.message(owner.class, entity)));
        F::new(self.0.p0(), entity, own)
    }
}
