//! Runs the code of one object with its context, outside of an update.

use std::any::type_name;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{RegisteredSystemError, SystemParam};
use statekit::Machine;

use crate::class::{Class, is_unstarted, state_of, state_of_mut};
use crate::context::{Fields, Item, Params, RunsWith};
use crate::outbox::report;
use crate::own::OwnFields;
use crate::state::Life;

type Object<C, F> = (&'static mut C, <<F as Fields>::Own as OwnFields>::Data);

#[derive(SystemParam)]
pub(crate) struct Access<'w, 's, C: Class, F: Fields> {
    objects: Query<'w, 's, Object<C, F>, (<F as Fields>::Filter, Allow<Disabled>)>,
    /// It is applied before any `Commands` in the context.
    commands: Commands<'w, 's>,
    params: Params<'w, 's, F>,
}

impl<C: RunsWith<F::Context>, F: Fields> Access<'_, '_, C, F> {
    /// Does nothing unless the entity has such an object, at a time of its life that passes the test.
    pub fn run(
        &mut self,
        entity: Entity,
        when: fn(Life) -> bool,
        code: impl FnOnce(&mut C, &mut Item<'_, F>),
    ) -> Result {
        let Some((mut object, own)) = self.objects.get_mut(entity).ok().filter(|it| when(state_of(&*it.0).life()))
        else {
            return Ok(());
        };
        let own = F::Own::fetched(own).map_err(|missing| missing.message(type_name::<C>(), entity))?;
        self.commands.queue(move |world: &mut World| report::<C>(world, entity));
        let cx = &mut F::new(self.params.p0(), entity, own);
        state_of_mut(&mut *object).set_entity(entity);
        if is_unstarted(&*object) {
            Machine::start(&mut *object, cx);
        }
        code(&mut object, cx);
        Ok(())
    }

    /// Tells whether the object has all its own components, and so could be started.
    pub fn start(&mut self, entity: Entity) -> bool {
        self.run(entity, |life| life == Life::Unstarted, |_, _| {}).is_ok()
    }
}

/// Runs a system that takes an [`Access`]. Where that cannot be had, the error says what could not be done, and why.
pub(crate) fn run_with_context<C, F: Fields, I: Send + 'static, M>(
    world: &mut World,
    deed: &str,
    system: impl IntoSystem<In<I>, Result, M> + 'static,
    input: I,
) -> Result {
    let outcome: Result<Result, RegisteredSystemError<_, _>> = world.run_system_cached_with(system, input);
    outcome.unwrap_or_else(|error| Err(explain_lack::<C, F>(world, deed, error)))
}

/// `otherwise` is the reason if every field can be supplied by now.
pub(crate) fn explain_lack<C, F: Fields>(world: &mut World, deed: &str, otherwise: impl ToString) -> BevyError {
    let reason = F::lack(world).unwrap_or_else(|| otherwise.to_string());
    format!("cannot {deed} a `{}` with the context `{}`: {reason}", type_name::<C>(), type_name::<F::Context>()).into()
}
